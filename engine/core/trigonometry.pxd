from tickscope.engine.core.geometry cimport Vector

cdef Vector bearing(double angle) noexcept
cdef double angle_of(Vector vector) noexcept
