from libc.stdint cimport uint64_t


cdef class StructArray:
    cdef bytearray memory
    cdef Py_ssize_t item_size
    cdef int length

    cdef void* at(self, int index) noexcept
    cdef void* add(self) except NULL


cdef class HashTable:
    cdef bytearray buckets
    cdef StructArray entries

    cdef double* find(self, uint64_t key) noexcept
    cdef double* entry(self, uint64_t key, double default) except NULL
    cdef void clear(self) noexcept


cdef class PriorityQueue:
    cdef StructArray heap

    cdef int push(self, int item, double order) except -1
    cdef int pop(self) noexcept
    cdef list first(self, int count)
    cdef void clear(self) noexcept
