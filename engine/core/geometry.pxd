"""Rectangles and vectors, with the reference's rounding."""

from libc.limits cimport INT_MAX, INT_MIN
from libc.math cimport fabs, sqrt


cdef struct Rect:
    int x
    int y
    int w
    int h


cdef struct Vector:
    double x
    double y


# The first four are the base order, which a random direction indexes.
cdef enum:
    UP, LEFT, DOWN, RIGHT, NONE, NIL


cdef inline Vector heading(int direction) noexcept:
    cdef int x = (direction == RIGHT) - (direction == LEFT or direction == NIL)
    cdef int y = (direction == DOWN) - (direction == UP or direction == NIL)
    return Vector(x, y)


cdef inline int trunc(double value) noexcept:
    """Java's cast to int: towards zero, saturating, and 0 for NaN."""
    if fabs(value) < 2147483648.0:
        return <int>value
    if value > 0:
        return INT_MAX
    return INT_MIN if value < 0 else 0


cdef inline double length(Vector vector) noexcept:
    return sqrt(vector.x * vector.x + vector.y * vector.y)


cdef inline Vector unit(Vector vector) noexcept:
    cdef double size = length(vector)
    if size == 0:
        return vector
    return Vector(vector.x / size, vector.y / size)


cdef inline Vector opposite(Vector vector) noexcept:
    return Vector(-vector.x, -vector.y)


cdef inline bint same(Vector a, Vector b) noexcept:
    return a.x == b.x and a.y == b.y


cdef inline bint is_zero(Vector vector) noexcept:
    return vector.x == 0 and vector.y == 0


cdef inline Vector centre(const Rect* rect) noexcept:
    return Vector(rect.x + rect.w / 2.0, rect.y + rect.h / 2.0)


cdef inline Vector between_centres(const Rect* start, const Rect* end) noexcept:
    return Vector(centre(end).x - centre(start).x, centre(end).y - centre(start).y)


cdef inline bint coincide(const Rect* a, const Rect* b) noexcept:
    return a.x == b.x and a.y == b.y and a.w == b.w and a.h == b.h


cdef inline bint has_area(const Rect* rect) noexcept:
    return rect.w > 0 and rect.h > 0


cdef inline bint overlap(const Rect* a, const Rect* b) noexcept:
    """Whether two rectangles share area. Touching edges do not count."""
    if a.x >= b.x + b.w or b.x >= a.x + a.w or a.y >= b.y + b.h or b.y >= a.y + a.h:
        return False
    return has_area(a) and has_area(b)


cdef inline bint contains(const Rect* outer, const Rect* inner) noexcept:
    if inner.x < outer.x or inner.y < outer.y or not has_area(inner):
        return False
    return inner.x <= outer.x + outer.w - inner.w and inner.y <= outer.y + outer.h - inner.h
