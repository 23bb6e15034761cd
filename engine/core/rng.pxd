"""Random generators: java.util.Random for the game, and SplitMix64 for everything else."""

from libc.stdint cimport int64_t, uint64_t


cdef inline uint64_t java_seed(uint64_t seed) noexcept:
    return (seed ^ 0x5DEECE66DULL) & 0xFFFFFFFFFFFFULL


cdef inline int next_bits(uint64_t* generator, int bits) noexcept:
    generator[0] = (generator[0] * 0x5DEECE66DULL + 11) & 0xFFFFFFFFFFFFULL
    return <int>(generator[0] >> (48 - bits))


cdef inline int next_int(uint64_t* generator, int bound) noexcept:
    cdef int64_t draw = next_bits(generator, 31)
    if bound & (bound - 1) == 0:
        return <int>((bound * draw) >> 31)
    while draw - <int>draw % bound + bound - 1 > 0x7FFFFFFF:
        draw = next_bits(generator, 31)
    return <int>draw % bound


cdef inline double next_float(uint64_t* generator) noexcept:
    return next_bits(generator, 24) / 16777216.0


cdef inline double next_double(uint64_t* generator) noexcept:
    cdef int64_t high = next_bits(generator, 26)
    cdef int64_t low = next_bits(generator, 27)
    return ((high << 27) + low) / 9007199254740992.0


cdef inline uint64_t split_mix(uint64_t* stream) noexcept:
    stream[0] += 0x9E3779B97F4A7C15ULL
    cdef uint64_t mixed = stream[0]
    mixed = (mixed ^ (mixed >> 30)) * 0xBF58476D1CE4E5B9ULL
    mixed = (mixed ^ (mixed >> 27)) * 0x94D049BB133111EBULL
    return mixed ^ (mixed >> 31)


cdef inline uint64_t mix_in(uint64_t digest, int64_t value) noexcept:
    digest ^= value
    return split_mix(&digest)


cdef inline double uniform(uint64_t* stream) noexcept:
    """A number from 0 up to, and never reaching, 1."""
    return (split_mix(stream) >> 11) / 9007199254740992.0
