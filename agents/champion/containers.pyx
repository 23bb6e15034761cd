"""The searches' containers. They live in bytearrays, so that a checkpoint can pickle them."""

cimport cython
from cpython.bytearray cimport PyByteArray_AS_STRING, PyByteArray_GET_SIZE, PyByteArray_Resize
from libc.stdint cimport uint64_t
from libc.string cimport memset

import heapq


cdef struct HashEntry:
    uint64_t key
    double value
    int next  # In its bucket, counted from 1.

cdef struct QueueItem:
    float order
    int item


@cython.final
@cython.auto_pickle(True)
cdef class StructArray:
    """A growing array of structs. Adding one may move them all."""

    def __init__(self, item_size):
        self.memory = bytearray()
        self.item_size = item_size

    cdef void* at(self, int index) noexcept:
        return PyByteArray_AS_STRING(self.memory) + index * self.item_size

    cdef void* add(self) except NULL:
        cdef Py_ssize_t needed = (self.length + 1) * self.item_size
        if needed > PyByteArray_GET_SIZE(self.memory):
            if PyByteArray_Resize(self.memory, needed + needed // 4) < 0:
                raise MemoryError
        self.length += 1
        return self.at(self.length - 1)


@cython.final
@cython.auto_pickle(True)
cdef class HashTable:
    """Numbers by well-mixed keys. It never rehashes, since that would make a move late."""

    def __init__(self, int bucket_bits):
        self.buckets = bytearray(sizeof(int) << bucket_bits)
        self.entries = StructArray(sizeof(HashEntry))

    cdef double* find(self, uint64_t key) noexcept:
        cdef int number = bucket_of(self, key)[0]
        cdef HashEntry* entry
        while number:
            entry = <HashEntry*>self.entries.at(number - 1)
            if entry.key == key:
                return &entry.value
            number = entry.next
        return NULL

    cdef double* entry(self, uint64_t key, double default) except NULL:
        """The key's number, which starts as `default`."""
        cdef double* value = self.find(key)
        if value != NULL:
            return value
        cdef int* bucket = bucket_of(self, key)
        cdef HashEntry* entry = <HashEntry*>self.entries.add()
        entry[0] = HashEntry(key, default, bucket[0])
        bucket[0] = self.entries.length
        return &entry.value

    cdef void clear(self) noexcept:
        memset(PyByteArray_AS_STRING(self.buckets), 0, PyByteArray_GET_SIZE(self.buckets))
        self.entries.length = 0


cdef inline int* bucket_of(HashTable table, uint64_t key) noexcept:
    cdef uint64_t mask = PyByteArray_GET_SIZE(table.buckets) // sizeof(int) - 1
    return <int*>PyByteArray_AS_STRING(table.buckets) + (key & mask)


@cython.final
@cython.auto_pickle(True)
cdef class PriorityQueue:
    """Items by least `order`; among equals, the least item."""

    def __init__(self):
        self.heap = StructArray(sizeof(QueueItem))

    cdef int push(self, int item, double order) except -1:
        cdef QueueItem rising = QueueItem(order, item)
        cdef int place = self.heap.length
        self.heap.add()
        cdef QueueItem* heap = <QueueItem*>self.heap.at(0)
        while place and precedes(rising, heap[(place - 1) // 2]):
            heap[place] = heap[(place - 1) // 2]
            place = (place - 1) // 2
        heap[place] = rising
        return 0

    cdef int pop(self) noexcept:
        """-1 if it is empty."""
        if not self.heap.length:
            return -1
        self.heap.length -= 1
        cdef QueueItem* heap = <QueueItem*>self.heap.at(0)
        cdef QueueItem sinking = heap[self.heap.length]
        cdef int first = heap[0].item
        cdef int place = 0
        cdef int child = 1
        while child < self.heap.length:
            if child + 1 < self.heap.length and precedes(heap[child + 1], heap[child]):
                child += 1
            if not precedes(heap[child], sinking):
                break
            heap[place] = heap[child]
            place = child
            child = 2 * place + 1
        heap[place] = sinking
        return first

    cdef list first(self, int count):
        """The next items, each with its order. They stay in the queue."""
        cdef QueueItem* heap = <QueueItem*>self.heap.at(0)
        cdef int place, child
        found = []
        candidates = [(heap[0].order, heap[0].item, 0)] if self.heap.length else []
        while candidates and len(found) < count:
            order, item, place = heapq.heappop(candidates)
            found.append((item, order))
            for child in range(2 * place + 1, min(2 * place + 3, self.heap.length)):
                heapq.heappush(candidates, (heap[child].order, heap[child].item, child))
        return found

    cdef void clear(self) noexcept:
        self.heap.length = 0


cdef inline bint precedes(QueueItem a, QueueItem b) noexcept:
    return a.order < b.order or (a.order == b.order and a.item < b.item)
