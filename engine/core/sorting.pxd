"""Sorting keys that are usually few, or in order already."""

from libc.stdint cimport uint64_t
from libc.stdlib cimport qsort

cdef enum:
    SHORT_LIST = 24  # Up to this length insertion beats qsort.


cdef inline int compare_keys(const void* a, const void* b) noexcept nogil:
    return ((<uint64_t*>a)[0] > (<uint64_t*>b)[0]) - ((<uint64_t*>a)[0] < (<uint64_t*>b)[0])


cdef inline void sort_keys(uint64_t* keys, int count) noexcept:
    cdef uint64_t key
    cdef int i, place
    if count > SHORT_LIST:
        for i in range(1, count):
            if keys[i - 1] > keys[i]:
                qsort(keys, count, sizeof(uint64_t), compare_keys)
                break
        return
    for i in range(1, count):
        key = keys[i]
        place = i
        while place > 0 and keys[place - 1] > key:
            keys[place] = keys[place - 1]
            place -= 1
        keys[place] = key
