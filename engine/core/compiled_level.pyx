"""A game and a level, laid out in C: the data that its states share, and its first world."""

cimport cython
from cpython.bytearray cimport PyByteArray_AS_STRING
from libc.limits cimport INT_MAX
from libc.stdint cimport UINT16_MAX, uint64_t
from libc.stdlib cimport calloc

from tickscope.engine.core.cells cimport cell_at, cell_range_of, enter_cell, link_at
from tickscope.engine.core.contacts cimport moved, remember_contacts, update_contacts
from tickscope.engine.core.declared cimport Behaviour
from tickscope.engine.core.geometry cimport Rect, heading, trunc
from tickscope.engine.core.layout cimport (
    FROM_AVATAR, MAX_SPRITES, MAX_TIMERS, MAX_WORK, MOVED, ON_GROUND, ORIENTED, Contact, Grid, Pass, Passes,
    Rule, Scratch, Slot, Sprite, SpriteList, SpriteType, TypeList, World, resources_of, sprite_at,
)
from tickscope.engine.core.packing cimport pack_world
from tickscope.engine.core.pathfinding cimport PathFinder
from tickscope.engine.core.players cimport give_avatar
from tickscope.engine.core.tick cimport clear_scratch, note_work
from tickscope.engine.core.world cimport force_create, free_world, init_world, schedule

from tickscope.engine.cell_size import cell_size
from tickscope.engine.errors import Reporter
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
# A sprite can be found in both the world and the scenery, and again where the index wraps around.
scratch.candidates = <uint64_t*>allocate_for_good(8 * MAX_SPRITES, sizeof(uint64_t))
scratch.targets = <Sprite**>allocate_for_good(2 * MAX_SPRITES, sizeof(Sprite*))
scratch.targets_by_x = <uint64_t*>allocate_for_good(2 * MAX_SPRITES, sizeof(uint64_t))
scratch.found = <Sprite**>allocate_for_good(8 * MAX_SPRITES, sizeof(Sprite*))


def _aligned(size):
    return (size + 7) // 8 * 8


def _shift_for(pixels, cell_side):
    """The index's side is a power of two, and even, so that wrapping keeps a cell's parity."""
    return max(1, ((pixels - 1) // cell_side).bit_length())


@cython.no_gc_clear  # `data` borrows from `tables` and `allocations` until the end.
cdef class CompiledLevel:
    def __cinit__(self, tables, level):
        self.tables = tables
        self.level = level
        self.allocations = []
        self.names = tuple(described.name for described in tables.types)
        self.categories = tuple(described.traits.category for described in tables.types)
        self.action_lists = tuple(
            tuple(map(Action, each["actions"][:each["action_count"]])) for each in tables.type_parameters
        )
        self.compute_sizes()
        self.lay_out_rules(self.lay_out_types())
        self.populate()

    def __dealloc__(self):
        free_world(&self.scenery)
        free_world(&self.start)

    def packed_scenery(self):
        """Its bytes, which no tick may ever change."""
        return pack_world(&self.scenery)

    cdef void* allocate(self, size_t count, size_t size) except NULL:
        memory = bytearray(count * size + 1)
        self.allocations.append(memory)
        return PyByteArray_AS_STRING(memory)

    cdef TypeList type_list(self, itypes) except *:
        cdef int* items = <int*>self.allocate(len(itypes), sizeof(int))
        for i, itype in enumerate(itypes):
            items[i] = itype
        return TypeList(items, len(itypes))

    cdef compute_sizes(self):
        tables, level = self.tables, self.level
        block = level.block_size
        cell_width, cell_height = cell_size(tables, level)
        column_shift = _shift_for(level.width * block, cell_width)
        row_shift = _shift_for(level.height * block, cell_height)
        words = len(tables.resource_limits) + tables.extra_memory

        self.data.block_size = block
        self.data.last_tick = tables.max_ticks
        self.data.screen = Rect(0, 0, level.width * block, level.height * block)
        self.data.grid = Grid(
            per_x=(2**32 + cell_width - 1) // cell_width,
            per_y=(2**32 + cell_height - 1) // cell_height,
            cell_width=cell_width,
            cell_height=cell_height,
            free_right=min(level.width * block, UINT16_MAX),
            free_bottom=min(level.height * block, UINT16_MAX),
            column_mask=2**column_shift - 1,
            row_mask=2**row_shift - 1,
            row_shift=column_shift,
        )
        self.data.stride = _aligned(sizeof(Sprite) + words * sizeof(int))
        self.data.cells_offset = len(tables.types) * sizeof(SpriteList)
        cell_bytes = 2 ** (column_shift + row_shift) * sizeof(Slot)
        self.data.sprites_offset = _aligned(self.data.cells_offset + cell_bytes)
        self.data.resource_limits = self.type_list(tables.resource_limits).items
        self.data.resource_count = len(tables.resource_limits)
        self.data.counter_count = tables.counter_count
        self.data.player_count = len(level.avatars)
        self.data.sprite_cap = INT_MAX  # Until the level is placed.
        self.data.piling = self.type_list(tables.piling_types)
        self.data.max_created = tables.max_created
        self.data.scenery = &self.scenery
        self.data.scratch = &scratch

    cdef SpriteType* lay_out_types(self) except NULL:
        count = len(self.tables.types)
        cdef SpriteType* types = <SpriteType*>self.allocate(count, sizeof(SpriteType))
        cdef SpriteType* sprite_type
        updated = []
        for described in self.tables.types:
            sprite_type = &types[<int>described.itype]
            sprite_type.params = self.tables.type_parameters[described.itype]
            sprite_type.family = self.type_list(described.family)
            sprite_type.singletons = self.type_list(self.tables.singletons[described.itype])
            ranks = {relative: rank for rank, relative in enumerate(described.family)}
            sprite_type.rank = self.type_list([ranks.get(itype, -1) for itype in range(count)]).items
            sprite_type.meets = <Passes*>self.allocate(count, sizeof(Passes))
            if described.behaviour:
                self.make_template(sprite_type, described)
                if described.order >= 0 and not sprite_type.params.idle and not described.is_avatar:
                    updated.append((described.order, described.itype))
        self.data.types = types
        self.data.type_count = count
        self.data.updated = self.type_list([itype for _, itype in sorted(updated, reverse=True)])
        return types

    cdef make_template(self, SpriteType* sprite_type, described):
        traits = described.traits
        cdef Behaviour behaviour = described.behaviour
        cdef Sprite* template = <Sprite*>self.allocate(1, self.data.stride)
        template.type = sprite_type
        template.itype = described.itype
        template.rect.w = trunc(self.data.block_size * traits.wMult)
        template.rect.h = trunc(self.data.block_size * traits.hMult)
        template.orientation = heading(traits.orientation)
        template.speed = traits.speed
        template.rotation = traits.rotation
        template.max_health = traits.maxHealthPoints or traits.healthPoints
        template.health = min(traits.healthPoints, template.max_health)
        template.flags = ORIENTED * traits.oriented | FROM_AVATAR * traits.is_from_avatar
        template.flags |= ON_GROUND * traits.on_ground
        behaviour.begin(template, resources_of(template) + self.data.resource_count)
        sprite_type.template = template
        sprite_type.behaviour = <void*>behaviour

    cdef lay_out_rules(self, SpriteType* types):
        tables = self.tables
        cdef Rule* rules = <Rule*>self.allocate(len(tables.rules), sizeof(Rule))
        cdef Pass* passes = <Pass*>self.allocate(len(tables.passes), sizeof(Pass))
        cdef void** terminations = <void**>self.allocate(len(tables.terminations), sizeof(void*))
        cdef int i
        for i, (effect, params) in enumerate(tables.rules):
            rules[i].effect = <void*>effect
            rules[i].index = i
            rules[i].params = params
        for i, (rule, first, second) in enumerate(tables.passes):
            passes[i] = Pass(&rules[<int>rule], first, second)
            note_pass(types, &passes[i], <Passes>1 << (i & 63))
        for i in range(self.data.type_count):
            types[i].is_chained = types[i].meets_sprites and not types[i].params.piles_up
        for i, termination in enumerate(tables.terminations):
            terminations[i] = <void*>termination
        self.data.rules = rules
        self.data.passes = passes
        self.data.pass_count = len(tables.passes)
        self.data.terminations = terminations
        self.data.termination_count = len(tables.terminations)

    cdef populate(self):
        tables, level = self.tables, self.level
        cdef const SpriteType* types = self.data.types
        cdef Sprite* sprite
        fixed = [placed for placed in level.placements if types[<int>placed.itype].params.fixed]
        if max(len(fixed), len(level.placements) - len(fixed)) > MAX_SPRITES:
            raise Reporter(level.source.name).refusal(
                1, f"the level has more than the limit of {MAX_SPRITES:,} fixed, or changeable, sprites."
            )
        if tables.obstacles is not None:
            blocked = {
                (column, row)
                for itype, column, row in level.placements
                if itype in tables.obstacles and not tables.types[itype].traits.is_hidden_from(0)
            }
            self.paths = PathFinder(level.width, level.height, level.block_size, blocked)
            self.data.paths = <void*>self.paths
        if not init_world(&self.scenery, &self.data, len(fixed) + 1):
            raise MemoryError
        if not init_world(&self.start, &self.data, len(level.placements) - len(fixed) + 1):
            raise MemoryError

        for sprite_id, (itype, column, row) in enumerate(level.placements):
            layer = &self.scenery if types[<int>itype].params.fixed else &self.start
            sprite = place(layer, sprite_id, itype, column, row)
            if sprite_id in level.avatars:
                give_avatar(layer, level.avatars.index(sprite_id), sprite)
        for itype, _, _ in fixed:  # Terminations count scenery too.
            self.start.by_type[<int>itype].count += 1
        self.start.next_id = len(level.placements)
        self.start.sprite_count = len(level.placements)
        self.data.sprite_cap = tables.sprite_cap
        self.start.unscored_rules = tables.unscored_rules
        for rule, due in tables.timers:
            schedule(&self.start, rule, due)
        index_sprites(&self.start)


cdef void note_pass(SpriteType* types, const Pass* current, Passes bit) noexcept:
    """Tell each type that a pass covers whom it can meet there."""
    cdef TypeList firsts = types[current.first].family
    cdef TypeList seconds
    cdef SpriteType* first
    cdef SpriteType* second
    cdef int i, j
    for i in range(firsts.length):
        first = &types[firsts.items[i]]
        if current.second < 0:
            first.edge_passes |= bit
            continue
        seconds = types[current.second].family
        for j in range(seconds.length):
            second = &types[seconds.items[j]]
            (<Passes*>first.meets)[seconds.items[j]] |= bit
            second.meets_sprites = True
            first.meets_piles |= second.params.piles_up
            second.meets_piles |= first.params.piles_up and not second.params.fixed
            if second.params.fixed:
                first.meets_scenery = True
            else:
                first.meets_sprites = True


cdef Sprite* place(World* world, int sprite_id, int itype, int column, int row) noexcept:
    cdef int block = world.level.block_size
    clear_scratch(world)
    scratch.updating = -1
    world.next_id = sprite_id
    cdef Sprite* sprite = force_create(world, itype, column * block, row * block)
    cdef const SpriteType* sprite_type = sprite.type
    sprite.flags &= ~MOVED
    if sprite_type.params.idle and sprite_type.params.cooldown == 1:
        sprite.lastmove = 1  # All that its first update would do, so it can sleep from the start.
    if sprite_type.params.fixed and sprite_type.meets_sprites:
        index_scenery(world, sprite)
    return sprite


cdef void index_scenery(World* scenery, Sprite* sprite) noexcept:
    cdef const Grid* grid = &scenery.level.grid
    cdef int column, row
    sprite.cell_range = cell_range_of(grid, &sprite.rect)
    for row in range(sprite.cell_range.row, sprite.cell_range.row + sprite.cell_range.rows):
        for column in range(sprite.cell_range.column, sprite.cell_range.column + sprite.cell_range.columns):
            enter_cell(scenery, sprite, cell_at(grid, column, row), link_at(column, row))


cdef void index_sprites(World* world) noexcept:
    """Put every sprite in the cell index, and find those that touch from the start."""
    cdef int slot
    clear_scratch(world)
    for slot in range(1, world.used):
        moved(world, sprite_at(world, slot))
    update_contacts(world)
    remember_contacts(world)
    note_work(world)
