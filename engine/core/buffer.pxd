"""A growable array of C structs."""

from libc.stdlib cimport free, realloc
from libc.string cimport memcpy


cdef struct Buffer:
    void* items
    int length
    int capacity


cdef inline bint reserve(Buffer* buffer, int length, size_t item_size) noexcept:
    """Make room for `length` items in all. False when memory has run out."""
    if length <= buffer.capacity:
        return True
    cdef int capacity = 2 * length + 2
    cdef void* items = realloc(buffer.items, capacity * item_size)
    if items == NULL:
        return False
    buffer.items = items
    buffer.capacity = capacity
    return True


cdef inline bint append(Buffer* buffer, const void* item, size_t item_size) noexcept:
    if not reserve(buffer, buffer.length + 1, item_size):
        return False
    memcpy(<char*>buffer.items + buffer.length * item_size, item, item_size)
    buffer.length += 1
    return True


cdef inline bint duplicate(Buffer* buffer, const Buffer* original, size_t item_size) noexcept:
    """Fill an empty buffer with the items of another."""
    if original.length == 0:
        return True
    if not reserve(buffer, original.length, item_size):
        return False
    memcpy(buffer.items, original.items, original.length * item_size)
    buffer.length = original.length
    return True


cdef inline void release(Buffer* buffer) noexcept:
    if buffer.items != NULL:
        free(buffer.items)
    buffer[0] = Buffer(NULL, 0, 0)
