from tickscope.engine.core.geometry cimport Vector

cdef Vector bearing(double angle) noexcept
