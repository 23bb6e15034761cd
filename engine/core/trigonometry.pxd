from tickscope.engine.core.geometry cimport Vector

cdef Vector vector_at_angle(double angle) noexcept
cdef double angle_of(Vector vector) noexcept
