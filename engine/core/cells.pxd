"""The cell index: for each cell, a chain of the sprites that reach into it.

A cell is as large as the largest sprite, so a sprite covers at most two by two. Those four differ in
the parity of their column and row, which picks the one of its four links that each chain uses.
"""

from libc.stdint cimport int64_t, uint8_t, uint16_t

from tickscope.engine.core.geometry cimport Rect, has_area
from tickscope.engine.core.layout cimport Cover, Grid, Slot, Sprite, World, sprite_at


cdef inline Cover cover_of(const Grid* grid, const Rect* rect) noexcept:
    if not has_area(rect):
        return Cover(0, 0, 0, 0)
    cdef int64_t left = (rect.x * grid.per_x) >> 32
    cdef int64_t top = (rect.y * grid.per_y) >> 32
    cdef int64_t right = ((<int64_t>rect.x + rect.w - 1) * grid.per_x) >> 32
    cdef int64_t bottom = ((<int64_t>rect.y + rect.h - 1) * grid.per_y) >> 32
    return Cover(<uint16_t>left, <uint16_t>top, <uint8_t>(right - left + 1), <uint8_t>(bottom - top + 1))


cdef inline int cell_at(const Grid* grid, int column, int row) noexcept:
    return ((row & grid.row_mask) << grid.row_shift) | (column & grid.column_mask)


cdef inline int link_at(int column, int row) noexcept:
    return (column & 1) | ((row & 1) << 1)


cdef inline void enter_cells(World* world, Sprite* sprite) noexcept:
    cdef Cover cover = sprite.cover
    cdef int column, row
    cdef Slot* head
    for row in range(cover.row, cover.row + cover.rows):
        for column in range(cover.column, cover.column + cover.columns):
            head = &world.cells[cell_at(&world.setting.grid, column, row)]
            sprite.next_in_cell[link_at(column, row)] = head[0]
            head[0] = sprite.slot


cdef inline void leave_cells(World* world, Sprite* sprite) noexcept:
    cdef Cover cover = sprite.cover
    cdef int column, row, link
    cdef Slot* place
    for row in range(cover.row, cover.row + cover.rows):
        for column in range(cover.column, cover.column + cover.columns):
            link = link_at(column, row)
            place = &world.cells[cell_at(&world.setting.grid, column, row)]
            while place[0] != sprite.slot:
                place = &sprite_at(world, place[0]).next_in_cell[link]
            place[0] = sprite.next_in_cell[link]


cdef inline void refile(World* world, Sprite* sprite) noexcept:
    """Bring a sprite's place in the index up to date with its rect."""
    cdef Cover new = cover_of(&world.setting.grid, &sprite.rect)
    cdef Cover old = sprite.cover
    if new.column == old.column and new.row == old.row:
        if new.columns == old.columns and new.rows == old.rows:
            return
    leave_cells(world, sprite)
    sprite.cover = new
    enter_cells(world, sprite)
