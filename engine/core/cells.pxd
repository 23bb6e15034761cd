"""The cell index: for each cell, a chain of the sprites that reach into it.

A cell is as large as the largest sprite, so a sprite covers at most two by two. Those four differ in
the parity of their column and row, which picks the one of its four links that each chain uses.
"""

from libc.stdint cimport int64_t, uint16_t

from tickscope.engine.core.geometry cimport Rect, has_area
from tickscope.engine.core.layout cimport Cover, Grid, Room, Slot, Sprite, World, sprite_at


cdef inline Cover cover_of(const Grid* grid, const Rect* rect) noexcept:
    if not has_area(rect):
        return Cover(0, 0, 0, 0)
    cdef int64_t left = (rect.x * grid.per_x) >> 32
    cdef int64_t top = (rect.y * grid.per_y) >> 32
    cdef int64_t right = ((<int64_t>rect.x + rect.w - 1) * grid.per_x) >> 32
    cdef int64_t bottom = ((<int64_t>rect.y + rect.h - 1) * grid.per_y) >> 32
    return Cover(<uint16_t>left, <uint16_t>top, <uint16_t>(right - left + 1), <uint16_t>(bottom - top + 1))


cdef inline Room room_of(const Grid* grid, const Sprite* sprite) noexcept:
    """The pixels of the cells that a sprite is filed in, if it is on the screen."""
    cdef Cover cover = sprite.cover
    if not (0 <= sprite.rect.x < grid.room_right and 0 <= sprite.rect.y < grid.room_bottom):
        return Room(0, 0, 0, 0)
    return Room(
        cover.column * grid.cell_width,
        cover.row * grid.cell_height,
        min((cover.column + cover.columns) * grid.cell_width, grid.room_right),
        min((cover.row + cover.rows) * grid.cell_height, grid.room_bottom),
    )


cdef inline int cell_at(const Grid* grid, int column, int row) noexcept:
    return ((row & grid.row_mask) << grid.row_shift) | (column & grid.column_mask)


cdef inline int link_at(int column, int row) noexcept:
    return (column & 1) | ((row & 1) << 1)


cdef inline void enter_cell(World* world, Sprite* sprite, int cell, int link) noexcept:
    sprite.next_in_cell[link] = world.cells[cell]
    world.cells[cell] = sprite.slot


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
                world.scratch.work += 1
            place[0] = sprite.next_in_cell[link]
