"""A game and a level, laid out in C: the setting that its states share, and its first world."""

cimport cython
from cpython.bytearray cimport PyByteArray_AS_STRING
from libc.stdint cimport UINT16_MAX
from libc.stdint cimport uint64_t
from libc.stdlib cimport calloc

from tickscope.engine.core.cells cimport cell_at, cover_of, enter_cell, link_at
from tickscope.engine.core.contacts cimport moved, remember_contacts, settle
from tickscope.engine.core.declared cimport Behaviour
from tickscope.engine.core.geometry cimport Rect, heading, trunc
from tickscope.engine.core.layout cimport (
    FROM_AVATAR, MAX_SPRITES, MAX_TIMERS, MAX_WORK, MOVED, ON_GROUND, ORIENTED, Contact, Grid, Kind, Pass,
    Passes, Roster, Rule, Scratch, Slot, Sprite, Types, World, holdings, kind_of, sprite_at,
)
from tickscope.engine.core.paths cimport PathFinder
from tickscope.engine.core.tick cimport clear_scratch
from tickscope.engine.core.world cimport close_world, force_create, open_world, schedule

from tickscope.engine.faults import Report
from tickscope.engine.vocabulary import Action

RUNNING_LIMITS = {"sprites": MAX_SPRITES, "timers": MAX_TIMERS, "work": MAX_WORK}

cdef Scratch scratch


cdef void* allocate_for_good(size_t count, size_t size) except NULL:
    cdef void* memory = calloc(count, size)  # Pages that are never touched cost nothing.
    if memory == NULL:
        raise MemoryError
    return memory


scratch.moved = <Slot*>allocate_for_good(MAX_SPRITES + 1, sizeof(Slot))
scratch.touching = <Slot*>allocate_for_good(MAX_SPRITES + 1, sizeof(Slot))
scratch.contacts = <Contact*>allocate_for_good(MAX_SPRITES + 1, sizeof(Contact))
scratch.dying = <Slot*>allocate_for_good(MAX_SPRITES + 1, sizeof(Slot))
scratch.queue = <uint64_t*>allocate_for_good(MAX_SPRITES + 1, sizeof(uint64_t))
# A sprite can be found in both layers' worth, and again where the index wraps around.
scratch.candidates = <uint64_t*>allocate_for_good(8 * MAX_SPRITES, sizeof(uint64_t))
scratch.prey = <Sprite**>allocate_for_good(2 * MAX_SPRITES, sizeof(Sprite*))
scratch.prey_by_x = <uint64_t*>allocate_for_good(2 * MAX_SPRITES, sizeof(uint64_t))
scratch.found = <Sprite**>allocate_for_good(8 * MAX_SPRITES, sizeof(Sprite*))


def _aligned(size):
    return (size + 7) // 8 * 8


def _shift_for(cells):
    """The index's side is a power of two, and even, so that wrapping keeps a cell's parity."""
    return max(1, (cells - 1).bit_length())


@cython.no_gc_clear  # The setting borrows from `tables` and `allocations` until the end.
cdef class Stage:
    def __cinit__(self, tables, level):
        self.tables = tables
        self.level = level
        self.allocations = []
        self.names = tuple(sprite_type.name for sprite_type in tables.types)
        self.categories = tuple(sprite_type.traits.category for sprite_type in tables.types)
        self.action_lists = tuple(
            tuple(map(Action, nature["actions"][:nature["action_count"]])) for nature in tables.natures
        )
        self.measure()
        self.lay_out_rules(self.lay_out_kinds())
        self.populate()

    def __dealloc__(self):
        close_world(&self.scenery)
        close_world(&self.start)

    cdef void* allocate(self, size_t count, size_t size) except NULL:
        memory = bytearray(count * size + 1)
        self.allocations.append(memory)
        return PyByteArray_AS_STRING(memory)

    cdef Types type_list(self, itypes) except *:
        cdef int* items = <int*>self.allocate(len(itypes), sizeof(int))
        for i, itype in enumerate(itypes):
            items[i] = itype
        return Types(items, len(itypes))

    cdef measure(self):
        tables, level = self.tables, self.level
        usable = [sprite_type for sprite_type in tables.types if sprite_type.behaviour]
        block = level.block_size
        widest = max([2, block] + [int(block * sprite_type.traits.wMult) for sprite_type in usable])
        tallest = max([2, block] + [int(block * sprite_type.traits.hMult) for sprite_type in usable])
        column_shift, row_shift = _shift_for(level.width), _shift_for(level.height)
        extra_memory = max([0] + [sprite_type.behaviour.extra_memory for sprite_type in usable])
        words = len(tables.resource_limits) + extra_memory

        self.setting.block_size = block
        self.setting.screen = Rect(0, 0, level.width * block, level.height * block)
        self.setting.grid = Grid(
            per_x=(2**32 + widest - 1) // widest,
            per_y=(2**32 + tallest - 1) // tallest,
            cell_width=widest,
            cell_height=tallest,
            room_right=min(level.width * block, UINT16_MAX),
            room_bottom=min(level.height * block, UINT16_MAX),
            column_mask=2**column_shift - 1,
            row_mask=2**row_shift - 1,
            row_shift=column_shift,
        )
        self.setting.stride = _aligned(sizeof(Sprite) + words * sizeof(int))
        self.setting.cells_offset = len(tables.types) * sizeof(Roster)
        cell_bytes = 2 ** (column_shift + row_shift) * sizeof(Slot)
        self.setting.sprites_offset = _aligned(self.setting.cells_offset + cell_bytes)
        self.setting.resource_limits = self.type_list(tables.resource_limits).items
        self.setting.resource_count = len(tables.resource_limits)
        self.setting.counter_count = tables.counter_count
        self.setting.births = tables.births
        self.setting.scenery = &self.scenery
        self.setting.scratch = &scratch

    cdef Kind* lay_out_kinds(self) except NULL:
        types = self.tables.types
        cdef Kind* kinds = <Kind*>self.allocate(len(types), sizeof(Kind))
        cdef Kind* kind
        acting = []
        for sprite_type in types:
            kind = &kinds[<int>sprite_type.itype]
            kind.nature = self.tables.natures[sprite_type.itype]
            kind.family = self.type_list(sprite_type.family)
            kind.singletons = self.type_list(self.tables.singletons[sprite_type.itype])
            ranks = {relative: rank for rank, relative in enumerate(sprite_type.family)}
            kind.rank = self.type_list([ranks.get(itype, -1) for itype in range(len(types))]).items
            kind.meets = <Passes*>self.allocate(len(types), sizeof(Passes))
            if sprite_type.behaviour:
                self.make_template(kind, sprite_type)
                if kind.nature.order >= 0 and not kind.nature.idle and not kind.nature.avatar_class:
                    acting.append((kind.nature.order, sprite_type.itype))
        self.setting.kinds = kinds
        self.setting.kind_count = len(types)
        self.setting.updated = self.type_list([itype for _, itype in sorted(acting, reverse=True)])
        return kinds

    cdef make_template(self, Kind* kind, sprite_type):
        traits = sprite_type.traits
        cdef Behaviour behaviour = sprite_type.behaviour
        cdef Sprite* template = <Sprite*>self.allocate(1, self.setting.stride)
        template.kind = kind
        template.type = sprite_type.itype
        template.rect.w = trunc(self.setting.block_size * traits.wMult)
        template.rect.h = trunc(self.setting.block_size * traits.hMult)
        template.orientation = heading(traits.orientation)
        template.speed = traits.speed
        template.rotation = traits.rotation
        template.max_health = traits.maxHealthPoints or traits.healthPoints
        template.health = min(traits.healthPoints, template.max_health)
        template.flags = ORIENTED * traits.oriented | FROM_AVATAR * traits.is_from_avatar
        template.flags |= ON_GROUND * traits.on_ground
        behaviour.begin(template, holdings(template) + self.setting.resource_count)
        kind.template = template
        kind.behaviour = <void*>behaviour

    cdef lay_out_rules(self, Kind* kinds):
        tables = self.tables
        cdef Rule* rules = <Rule*>self.allocate(len(tables.rules), sizeof(Rule))
        cdef Pass* passes = <Pass*>self.allocate(len(tables.passes), sizeof(Pass))
        cdef void** terminations = <void**>self.allocate(len(tables.terminations), sizeof(void*))
        cdef int i
        for i, (effect, terms) in enumerate(tables.rules):
            rules[i].effect = <void*>effect
            rules[i].index = i
            rules[i].terms = terms
        for i, (rule, first, second) in enumerate(tables.passes):
            passes[i] = Pass(&rules[<int>rule], first, second)
            note_pass(kinds, &passes[i], <Passes>1 << (i & 63))
        for i, termination in enumerate(tables.terminations):
            terminations[i] = <void*>termination
        self.setting.rules = rules
        self.setting.passes = passes
        self.setting.pass_count = len(tables.passes)
        self.setting.terminations = terminations
        self.setting.termination_count = len(tables.terminations)

    cdef populate(self):
        tables, level = self.tables, self.level
        cdef const Kind* kinds = self.setting.kinds
        fixed = [placed for placed in level.placements if kinds[<int>placed.itype].nature.fixed]
        if max(len(fixed), len(level.placements) - len(fixed)) > MAX_SPRITES:
            raise Report(level.source.name).refusal(
                1, f"the level has more than the limit of {MAX_SPRITES:,} fixed, or changeable, sprites."
            )
        if tables.obstacles is not None:
            blocked = {
                (column, row)
                for itype, column, row in level.placements
                if itype in tables.obstacles and not kinds[<int>itype].nature.hidden
            }
            self.paths = PathFinder(level.width, level.height, level.block_size, blocked)
            self.setting.paths = <void*>self.paths
        if not open_world(&self.scenery, &self.setting, len(fixed) + 1):
            raise MemoryError
        if not open_world(&self.start, &self.setting, len(level.placements) - len(fixed) + 1):
            raise MemoryError

        for sprite_id, (itype, column, row) in enumerate(level.placements):
            layer = &self.scenery if kinds[<int>itype].nature.fixed else &self.start
            place(layer, sprite_id, itype, column, row)
        for itype, _, _ in fixed:  # Terminations count scenery too.
            self.start.rosters[<int>itype].count += 1
        self.start.next_id = len(level.placements)
        self.start.withholding = tables.withholding
        for rule, due in tables.timers:
            schedule(&self.start, rule, due)
        introduce(&self.start)


cdef void note_pass(Kind* kinds, const Pass* current, Passes bit) noexcept:
    """Tell each type that a pass covers whom it can meet there."""
    cdef Types firsts = kinds[current.first].family
    cdef Types seconds
    cdef Kind* first
    cdef Kind* second
    cdef int i, j
    for i in range(firsts.length):
        first = &kinds[firsts.items[i]]
        if current.second < 0:
            first.edge_passes |= bit
            continue
        first.first_passes |= bit
        seconds = kinds[current.second].family
        for j in range(seconds.length):
            second = &kinds[seconds.items[j]]
            (<Passes*>first.meets)[seconds.items[j]] |= bit
            second.meets_sprites = True
            if second.nature.fixed:
                first.meets_scenery = True
            else:
                first.meets_sprites = True


cdef void place(World* world, int sprite_id, int itype, int column, int row) noexcept:
    cdef int block = world.setting.block_size
    clear_scratch(world)
    scratch.updating = -1
    world.next_id = sprite_id
    cdef Sprite* sprite = force_create(world, itype, column * block, row * block)
    cdef const Kind* kind = kind_of(world, sprite)
    sprite.flags &= ~MOVED
    if kind.nature.idle and kind.nature.cooldown == 1:
        sprite.lastmove = 1  # All that its first update would do, so it can sleep from the start.
    if kind.nature.avatar_class:
        world.avatar = sprite.slot
    if kind.nature.fixed and kind.meets_sprites:
        file_scenery(world, sprite)


cdef void file_scenery(World* scenery, Sprite* sprite) noexcept:
    cdef const Grid* grid = &scenery.setting.grid
    cdef int column, row
    sprite.cover = cover_of(grid, &sprite.rect)
    for row in range(sprite.cover.row, sprite.cover.row + sprite.cover.rows):
        for column in range(sprite.cover.column, sprite.cover.column + sprite.cover.columns):
            enter_cell(scenery, sprite, cell_at(grid, column, row), link_at(column, row))


cdef void introduce(World* world) noexcept:
    """File every sprite, and find those that touch from the start."""
    cdef int slot
    clear_scratch(world)
    for slot in range(1, world.used):
        moved(world, sprite_at(world, slot))
    settle(world)
    remember_contacts(world)
