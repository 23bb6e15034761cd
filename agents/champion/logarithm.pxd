"""A logarithm that is the same on every system. Their own differ in the last bit, and so break ties."""

from libc.math cimport M_LN2, M_SQRT1_2, frexp


cdef inline float logarithm(double number) noexcept:
    """The natural logarithm of a positive number, by the series of 2 artanh((x − 1) / (x + 1))."""
    cdef int doublings = 0
    cdef double rest = frexp(number, &doublings)
    if rest < M_SQRT1_2:  # The series is shortest near 1.
        rest *= 2
        doublings -= 1
    cdef double ratio = (rest - 1) / (rest + 1)
    cdef double square = ratio * ratio
    cdef double series = 1 + square * (1 / 3.0 + square * (1 / 5.0 + square * (1 / 7.0 + square / 9)))
    return doublings * M_LN2 + 2 * ratio * series
