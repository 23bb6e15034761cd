from libc.stdint cimport uint64_t

from tickscope.engine.core.layout cimport World

cdef uint64_t fingerprint_of(const World* world, bint timeless, bint facing)
