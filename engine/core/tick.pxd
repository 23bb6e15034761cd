from tickscope.engine.core.layout cimport World

cdef void run_tick(World* world, int action) noexcept
cdef void clear_scratch(World* world) noexcept
