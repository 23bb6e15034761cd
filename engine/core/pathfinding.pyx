"""Shortest paths around a level's `obs` types, with the reference's choice between equal ones."""

from array import array

from libc.stdint cimport int64_t
from libc.string cimport memset

from tickscope.engine.core.geometry cimport DOWN, LEFT, NONE, RIGHT, UP, Vector, heading, trunc

cdef enum:
    CACHE_BYTES = 16 << 20
    KEY_BASE = 100
    KEYS = KEY_BASE * KEY_BASE

cdef int[4] NEIGHBOUR_ORDER = [UP, DOWN, LEFT, RIGHT]


cdef class PathFinder:
    """Searches from a cell when first asked, and keeps the first step towards every other cell."""

    def __cinit__(self, int width, int height, int block_size, obstacles):
        cells = width * height
        kept = min(cells, CACHE_BYTES // cells)
        self.width = width
        self.height = height
        self.per_pixel = 1.0 / block_size
        self.blocked = bytearray((cell % width, cell // width) in obstacles for cell in range(cells))
        self.first_steps = memoryview(bytearray(kept * cells)).cast("B", (kept, cells))
        self.searched_from = array("i", [-1]) * kept
        self.cost = array("i", [0]) * cells
        self.heap = array("i", [0]) * cells

    cdef int first_step(self, int x, int y, int goal_x, int goal_y, int64_t* work) noexcept:
        """The direction to take from one pixel position to another, or NONE if there is no path."""
        cdef int start = self.free_cell(trunc(x * self.per_pixel), trunc(y * self.per_pixel))
        cdef int goal = self.free_cell(trunc(goal_x * self.per_pixel), trunc(goal_y * self.per_pixel))
        cdef int key
        if (start < 0 or goal < 0) and max(self.width, self.height) <= KEY_BASE:
            # The reference files paths under one number, so a place far outside stands for one inside.
            key = self.key_of(x, y) * KEYS + self.key_of(goal_x, goal_y)
            start = self.free_cell(key // KEYS // KEY_BASE, key // KEYS % KEY_BASE)
            goal = self.free_cell(key // KEY_BASE % KEY_BASE, key % KEY_BASE)
        if start < 0 or goal < 0:
            return NONE
        cdef int entry = start % self.searched_from.shape[0]
        if self.searched_from[entry] != start:
            self.search(start, &self.first_steps[entry, 0])
            self.searched_from[entry] = start
            work[0] += self.width * self.height
        return self.first_steps[entry, goal]

    cdef int key_of(self, int x, int y) noexcept:
        return trunc(x * self.per_pixel) * KEY_BASE + trunc(y * self.per_pixel)

    cdef int free_cell(self, int column, int row) noexcept:
        """A cell's number, or -1 if it is blocked or outside."""
        if not (0 <= column < self.width and 0 <= row < self.height):
            return -1
        return -1 if self.blocked[row * self.width + column] else row * self.width + column

    cdef void search(self, int start, unsigned char* steps) noexcept:
        cdef int size = 1
        cdef int cell, neighbour, direction
        cdef Vector way
        memset(steps, NONE, self.width * self.height)
        self.cost[start] = 0
        self.heap[0] = start
        while size:
            cell = self.pop(size)
            size -= 1
            for direction in NEIGHBOUR_ORDER:
                way = heading(direction)
                neighbour = self.free_cell(cell % self.width + <int>way.x, cell // self.width + <int>way.y)
                if neighbour < 0 or neighbour == start or steps[neighbour] != NONE:
                    continue
                steps[neighbour] = direction if cell == start else steps[cell]
                self.cost[neighbour] = self.cost[cell] + 1
                self.heap[size] = neighbour  # No entry costs more, so it need not rise.
                size += 1

    cdef int pop(self, int size) noexcept:
        """Take the cheapest cell, sinking as Java's PriorityQueue does: that is what breaks ties."""
        cdef int cheapest = self.heap[0]
        cdef int sinking = self.heap[size - 1]
        cdef int place = 0
        cdef int child = 1
        size -= 1
        while child < size:
            if child + 1 < size and self.cost[self.heap[child + 1]] < self.cost[self.heap[child]]:
                child += 1
            if self.cost[sinking] <= self.cost[self.heap[child]]:
                break
            self.heap[place] = self.heap[child]
            place = child
            child = 2 * place + 1
        self.heap[place] = sinking
        return cheapest
