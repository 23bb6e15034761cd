"""Sine, cosine and arc tangent, the same to the last bit on every system, and equal to Java's StrictMath.

A ship that thrusts forwards and then backwards is left heading wherever the rounding errors point,
so "nearly equal" would not do. The method and its coefficients are those that StrictMath specifies
(fdlibm): reduce the angle by quarter turns, then use a polynomial.
"""

from libc.math cimport INFINITY, M_PI, M_PI_2, atan2, copysign, cos, fabs, sin
from libc.stdint cimport uint64_t
from libc.string cimport memcpy

from tickscope.engine.core.geometry cimport Vector

cdef double[6] SINE_TERMS = [
    -1.66666666666666324348e-01, 8.33333333332248946124e-03, -1.98412698298579493134e-04,
    2.75573137070700676789e-06, -2.50507602534068634195e-08, 1.58969099521155010221e-10,
]
cdef double[6] COSINE_TERMS = [
    4.16666666666666019037e-02, -1.38888888888741095749e-03, 2.48015872894767294178e-05,
    -2.75573143513906633035e-07, 2.08757232129817482790e-09, -1.13596475577881948265e-11,
]
# A quarter turn in three parts of 33 bits, so that their multiples are exact, and what each leaves.
cdef double[3] QUARTER_PARTS = [
    1.57079632673412561417e+00, 6.07710050630396597660e-11, 2.02226624871116645580e-21,
]
cdef double[3] QUARTER_TAILS = [
    6.07710050650619224932e-11, 2.02226624879595063154e-21, 8.47842766036889956997e-32,
]
cdef double QUARTERS_A_RADIAN = 6.36619772367581382433e-01

cdef double[6] ARC_EVEN_TERMS = [
    3.33333333333329318027e-01, 1.42857142725034663711e-01, 9.09088713343650656196e-02,
    6.66107313738753120669e-02, 4.97687799461593236017e-02, 1.62858201153657823623e-02,
]
cdef double[5] ARC_ODD_TERMS = [
    -1.99999999998764832476e-01, -1.11111104054623557880e-01, -7.69187620504482999495e-02,
    -5.83357013379057348645e-02, -3.65315727442169155270e-02,
]
# The arc tangents of 0.5, 1, 1.5 and infinity, and what rounding took from each.
cdef double[4] KNOWN_ARCS = [
    4.63647609000806093515e-01, 7.85398163397448278999e-01, 9.82793723247329054082e-01, M_PI_2,
]
cdef double[4] KNOWN_ARC_TAILS = [
    2.26987774529616870924e-17, 3.06161699786838301793e-17, 1.39033110312309984516e-17,
    6.12323399573676603587e-17,
]
cdef double PI_TAIL = 1.2246467991473531772e-16

# The upper halves of the doubles at which the method changes.
cdef enum:
    POINT_THREE = 0x3FD33333
    POINT_78125 = 0x3FE90000
    EIGHTH_TURN = 0x3FE921FB
    THREE_EIGHTHS = 0x4002D97C
    FAR_TOO_MANY_TURNS = 0x413921FB


cdef struct Reduced:
    int quarters
    double rest
    double tail  # What rounding took from `rest`.


cdef Vector vector_at_angle(double angle) noexcept:
    """The cosine and the sine of an angle."""
    cdef int size = upper_half(angle)
    if size <= EIGHTH_TURN:
        return Vector(small_cosine(angle, 0), small_sine(angle))
    if size > FAR_TOO_MANY_TURNS:
        return Vector(cos(angle), sin(angle))

    cdef Reduced reduced = take_off_quarters(fabs(angle))
    cdef Vector way = Vector(
        small_cosine(reduced.rest, reduced.tail), sine_with_tail(reduced.rest, reduced.tail)
    )
    for _ in range(reduced.quarters % 4):
        way = Vector(-way.y, way.x)
    return Vector(way.x, -way.y if angle < 0 else way.y)


cdef inline int upper_half(double value) noexcept:
    """The exponent and the first 20 bits of a double, without its sign."""
    cdef uint64_t bits = 0
    memcpy(&bits, &value, sizeof(bits))
    return (bits >> 32) & 0x7FFFFFFF


cdef Reduced take_off_quarters(double angle) noexcept:
    cdef int quarters = <int>(angle * QUARTERS_A_RADIAN + 0.5)
    cdef bint near_a_multiple = upper_half(angle) == upper_half(quarters * M_PI_2)
    cdef double rest = angle - quarters * QUARTER_PARTS[0]
    cdef double excess = quarters * QUARTER_TAILS[0]
    cdef double before
    cdef int part
    if upper_half(angle) < THREE_EIGHTHS:
        if near_a_multiple:
            rest -= QUARTER_PARTS[1]
            excess = QUARTER_TAILS[1]
    elif quarters >= 32 or near_a_multiple:
        for part in range(1, 3):  # Take off finer parts for as long as too many bits cancel.
            if (upper_half(angle) >> 20) - (upper_half(rest - excess) >> 20) <= 33 * part - 17:
                break
            before = rest
            rest = before - quarters * QUARTER_PARTS[part]
            excess = quarters * QUARTER_TAILS[part] - ((before - rest) - quarters * QUARTER_PARTS[part])
    return Reduced(quarters, rest - excess, (rest - (rest - excess)) - excess)


cdef inline double polynomial(const double* terms, int count, double x) noexcept:
    cdef double total = terms[count - 1]
    cdef int i
    for i in reversed(range(count - 1)):
        total = terms[i] + x * total
    return total


cdef inline double small_sine(double x) noexcept:
    return x + (x * x * x) * polynomial(SINE_TERMS, 6, x * x)


cdef inline double sine_with_tail(double x, double tail) noexcept:
    cdef double square = x * x
    cdef double cube = square * x
    cdef double higher = polynomial(&SINE_TERMS[1], 5, square)
    return x - ((square * (0.5 * tail - cube * higher) - tail) - cube * SINE_TERMS[0])


cdef inline double small_cosine(double x, double tail) noexcept:
    cdef double square = x * x
    cdef double higher = square * polynomial(COSINE_TERMS, 6, square)
    cdef double shift = 0  # About x / 4. Taking it from both large terms keeps their difference exact.
    cdef uint64_t bits = <uint64_t>(upper_half(x) - (2 << 20)) << 32
    if upper_half(x) > POINT_78125:
        shift = 0.28125
    elif upper_half(x) >= POINT_THREE:
        memcpy(&shift, &bits, sizeof(bits))
    return (1 - shift) - ((0.5 * square - shift) - (square * higher - x * tail))


cdef double angle_of(Vector vector) noexcept:
    """The inverse of `vector_at_angle`, from -π to π."""
    cdef double slope = fabs(vector.y / vector.x)
    if not 0 < slope < INFINITY:  # Along an axis, where all libraries agree.
        return atan2(vector.y, vector.x)
    cdef double arc = arc_of_slope(slope)
    return copysign(arc if vector.x > 0 else M_PI - (arc - PI_TAIL), vector.y)


cdef double arc_of_slope(double slope) noexcept:
    """Measure from the nearest slope whose arc is known, so that the polynomial sees a small number."""
    cdef int known = (slope >= 0.4375) + (slope >= 0.6875) + (slope >= 1.1875) + (slope >= 2.4375) - 1
    cdef double rest = slope
    if known == 3:
        rest = -1 / slope
    elif known >= 0:
        rest = (slope - 0.5 * (known + 1)) / (1 + 0.5 * (known + 1) * slope)
    cdef double square = rest * rest
    cdef double fourth = square * square
    cdef double excess = rest * (
        square * polynomial(ARC_EVEN_TERMS, 6, fourth) + fourth * polynomial(ARC_ODD_TERMS, 5, fourth)
    )
    if known < 0:
        return rest - excess
    return KNOWN_ARCS[known] - ((excess - KNOWN_ARC_TAILS[known]) - rest)


def arc_tangent(double y, double x):
    return angle_of(Vector(x, y))


def cosine_and_sine(double angle):
    cdef Vector way = vector_at_angle(angle)
    return way.x, way.y
