from tickscope.engine.core.layout cimport World

cdef void run_tick(World* world, int action, int work_limit) noexcept
cdef void clear_scratch(World* world) noexcept
cdef void note_work(World* world) noexcept
