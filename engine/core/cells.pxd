"""The cell index: for each cell, a chain of the sprites that reach into it.

A cell is at least as large as any sprite, so a sprite covers at most two by two. Those four differ in
the parity of their column and row, which picks the one of its four links that each chain uses.
"""

from libc.stdint cimport int64_t, uint16_t

from tickscope.engine.core.geometry cimport Rect, has_area
from tickscope.engine.core.layout cimport CellRange, FreeArea, Grid, Slot, Sprite, World, sprite_at


cdef inline CellRange cell_range_of(const Grid* grid, const Rect* rect) noexcept:
    if not has_area(rect):
        return CellRange(0, 0, 0, 0)
    cdef int64_t left = (rect.x * grid.per_x) >> 32
    cdef int64_t top = (rect.y * grid.per_y) >> 32
    cdef int64_t columns = (((<int64_t>rect.x + rect.w - 1) * grid.per_x) >> 32) - left + 1
    cdef int64_t rows = (((<int64_t>rect.y + rect.h - 1) * grid.per_y) >> 32) - top + 1
    return CellRange(<uint16_t>left, <uint16_t>top, <uint16_t>columns, <uint16_t>rows)


cdef inline bint fills_a_cell(const Grid* grid, const Sprite* sprite) noexcept:
    """Whether it is in one cell, with no room to move there."""
    if sprite.cell_range.columns + sprite.cell_range.rows > 2:
        return False
    return sprite.rect.w == grid.cell_width and sprite.rect.h == grid.cell_height


cdef inline FreeArea free_area_of(const Grid* grid, const Sprite* sprite) noexcept:
    """The pixels of the cells that a sprite reaches into, if it is on the screen."""
    cdef CellRange cell_range = sprite.cell_range
    if not (0 <= sprite.rect.x < grid.free_right and 0 <= sprite.rect.y < grid.free_bottom):
        return FreeArea(0, 0, 0, 0)
    return FreeArea(
        cell_range.column * grid.cell_width,
        cell_range.row * grid.cell_height,
        min((cell_range.column + cell_range.columns) * grid.cell_width, grid.free_right),
        min((cell_range.row + cell_range.rows) * grid.cell_height, grid.free_bottom),
    )


cdef inline int cell_at(const Grid* grid, int column, int row) noexcept:
    return ((row & grid.row_mask) << grid.row_shift) | (column & grid.column_mask)


cdef inline int link_at(int column, int row) noexcept:
    return (column & 1) | ((row & 1) << 1)


cdef inline void enter_cell(World* world, Sprite* sprite, int cell, int link) noexcept:
    sprite.next_in_cell[link] = world.cells[cell]
    world.cells[cell] = sprite.slot


cdef inline void leave_cells(World* world, Sprite* sprite) noexcept:
    cdef CellRange cell_range = sprite.cell_range
    cdef int column, row, link
    cdef Slot* place
    for row in range(cell_range.row, cell_range.row + cell_range.rows):
        for column in range(cell_range.column, cell_range.column + cell_range.columns):
            link = link_at(column, row)
            place = &world.cells[cell_at(&world.level.grid, column, row)]
            while place[0] != sprite.slot:
                place = &sprite_at(world, place[0]).next_in_cell[link]
                world.scratch.work += 1
            place[0] = sprite.next_in_cell[link]
