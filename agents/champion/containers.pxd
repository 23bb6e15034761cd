from libc.stdint cimport uint64_t


cdef class Records:
    cdef bytearray memory
    cdef Py_ssize_t item_size
    cdef int length

    cdef void* at(self, int index) noexcept
    cdef void* add(self) except NULL


cdef class Table:
    cdef bytearray buckets
    cdef Records entries

    cdef double* find(self, uint64_t key) noexcept
    cdef double* entry(self, uint64_t key, double default) except NULL
    cdef void clear(self) noexcept


cdef class Queue:
    cdef Records heap

    cdef int push(self, int item, double order) except -1
    cdef int pop(self) noexcept
    cdef list first(self, int count)
    cdef void clear(self) noexcept
