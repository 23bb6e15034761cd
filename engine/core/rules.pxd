from tickscope.engine.core.layout cimport World

cdef void fire_timers(World* world) noexcept
cdef void run_passes(World* world) noexcept
