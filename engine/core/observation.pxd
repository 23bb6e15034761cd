from tickscope.engine.core cimport layout
from tickscope.engine.core.compiled_level cimport CompiledLevel


cdef class Sprite:
    cdef readonly int id
    cdef readonly str type
    cdef readonly int itype
    cdef readonly object category
    cdef readonly int x
    cdef readonly int y
    cdef readonly int width
    cdef readonly int height
    cdef readonly double speed
    cdef readonly double rotation
    cdef readonly int health
    cdef readonly int max_health
    cdef readonly int health_limit
    cdef readonly bint alive
    cdef readonly bint hidden
    cdef double orientation_x
    cdef double orientation_y
    cdef int block_size
    cdef dict held

    cdef tuple key(self)


cdef class Event:
    cdef readonly bint from_avatar
    cdef readonly str active_type
    cdef readonly str passive_type
    cdef readonly int active_itype
    cdef readonly int passive_itype
    cdef readonly int active_id
    cdef readonly int passive_id
    cdef readonly int x
    cdef readonly int y

    cdef tuple key(self)


cdef Sprite observe(CompiledLevel compiled, const layout.Sprite* sprite)
cdef list observe_events(CompiledLevel compiled, const layout.World* world)
cdef list observe_type(CompiledLevel compiled, const layout.World* world, int itype)
cdef list observe_cell(CompiledLevel compiled, const layout.World* world, int column, int row)


cdef inline int floor_divide(int pixels, int block_size) noexcept:
    return pixels // block_size - (pixels % block_size < 0)
