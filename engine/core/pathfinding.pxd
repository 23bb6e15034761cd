from libc.stdint cimport int64_t


cdef class PathFinder:
    cdef int width
    cdef int height
    cdef double per_pixel
    cdef unsigned char[::1] blocked
    cdef unsigned char[:, ::1] first_steps
    cdef int[::1] searched_from
    cdef int[::1] cost
    cdef int[::1] heap

    cdef int first_step(self, int x, int y, int goal_x, int goal_y, int64_t* work) noexcept
    cdef int key_of(self, int x, int y) noexcept
    cdef int free_cell(self, int column, int row) noexcept
    cdef void search(self, int start, unsigned char* steps) noexcept
    cdef int pop(self, int size) noexcept
