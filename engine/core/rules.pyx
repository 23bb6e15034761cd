"""Timer, edge and collision rules, in the reference's order."""

from libc.limits cimport INT_MAX
from libc.stdint cimport int64_t, uint64_t

from tickscope.engine.core.cells cimport cell_at, cell_range_of, link_at
from tickscope.engine.core.contacts cimport must_stop, update_contacts
from tickscope.engine.core.declared cimport AS_BEFORE, USUAL, Effect
from tickscope.engine.core.execution cimport apply_score, log_execution, note_collision, resolve_verdict
from tickscope.engine.core.geometry cimport Rect, contains, overlap
from tickscope.engine.core.layout cimport (
    DISABLED, DYING, IN_SCENERY, UNLISTED, CellRange, Contact, Pass, Passes, Rule, Scratch, Slot, Sprite,
    Timer, TypeList, World, sprite_at,
)
from tickscope.engine.core.physics cimport GROUND_REACH, test_ground
from tickscope.engine.core.sorting cimport sort_keys
from tickscope.engine.core.world cimport has_memo, reserve_slots, schedule

# A handle both finds a sprite and sorts in member order: by its type's rank in the family, then by
# age. Unlike a pointer it stays good when the block moves.
ctypedef uint64_t Handle

cdef enum:
    ID_SHIFT = 17
    RANK_SHIFT = 49


cdef inline Handle handle_for(const Sprite* sprite, int rank) noexcept:
    return (<Handle>rank << RANK_SHIFT) | (<Handle>sprite.id << ID_SHIFT) | sprite.slot


cdef inline Sprite* sprite_for(const World* world, Handle handle) noexcept:
    if handle & IN_SCENERY:
        return sprite_at(world.level.scenery, <Slot>handle)
    return sprite_at(world, <Slot>handle)


cdef inline void reserve_slots_for(World* world, const Rule* rule) noexcept:
    cdef int recreated = rule.params.recreated_type
    reserve_slots(world, world.level.max_created + (world.by_type[recreated].count if recreated >= 0 else 0))


cdef inline int apply(World* world, const Rule* rule, Sprite* sprite, Sprite* partner) noexcept:
    if (sprite != NULL) + (partner != NULL) < rule.params.sprites_needed:
        return AS_BEFORE  # It does nothing, but may still score.
    return (<Effect>rule.effect).apply(world, sprite, partner)


cdef inline void execute(World* world, const Rule* rule, Sprite* sprite, Sprite* partner) noexcept:
    cdef int verdict = resolve_verdict(world, rule, apply(world, rule, sprite, partner))
    if partner != NULL:
        note_collision(world, sprite, partner)
    log_execution(world, rule, sprite, partner, apply_score(world, rule, verdict, 1))
    world.scratch.work += world.level.type_count  # Some effects go through the types.
    if world.scratch.moved_count:
        update_contacts(world)


# Timers


cdef void fire_timers(World* world) noexcept:
    cdef const Rule* rule
    cdef Timer timer
    while world.timers.length and not must_stop(world):
        timer = (<Timer*>world.timers.items)[world.timers.length - 1]
        if timer.due > world.tick:
            return
        world.timers.length -= 1
        rule = &world.level.rules[timer.rule]
        if rule.params.subject < 0:
            fire(world, rule, 0)
        else:
            fire_on_members(world, rule)
        if rule.params.period:
            schedule(world, timer.rule, <int>min(<int64_t>world.tick + rule.params.period, INT_MAX))


cdef void fire_on_members(World* world, const Rule* rule) noexcept:
    cdef TypeList family = world.level.types[rule.params.subject].family
    cdef Slot slot
    cdef int i
    for i in range(family.length):
        slot = world.by_type[family.items[i]].first
        for _ in range(world.by_type[family.items[i]].count):  # Not those that it creates.
            if not sprite_at(world, slot).flags & (DYING | DISABLED):
                fire(world, rule, slot)
            if must_stop(world):
                return
            slot = sprite_at(world, slot).next


cdef void fire(World* world, const Rule* rule, Slot slot) noexcept:
    """Like `execute`, except that the effect has no say in the score."""
    reserve_slots_for(world, rule)
    cdef Sprite* sprite = sprite_at(world, slot) if slot else NULL
    apply(world, rule, sprite, NULL)
    log_execution(world, rule, sprite, NULL, apply_score(world, rule, USUAL, 1))
    world.scratch.work += world.level.type_count
    update_contacts(world)


# Passes


cdef void run_passes(World* world) noexcept:
    """Run the edge rules and then the collision rules, skipping those that no sprite wants."""
    cdef Scratch* scratch = world.scratch
    cdef const Pass* current
    cdef Passes bit
    cdef int i
    for i in range(world.level.pass_count):
        bit = <Passes>1 << (i & 63)
        if not scratch.pending & bit:
            continue
        current = &world.level.passes[i]
        if current.second < 0:
            run_edge_pass(world, current, bit)
        elif not is_shielded(world, current):
            run_collision_pass(world, current, bit)


cdef inline bint is_shielded(const World* world, const Pass* current) noexcept:
    if not world.scratch.memos.length:
        return False
    return has_memo(world, current.rule.params.name, current.first, current.second)


cdef inline int enqueue(World* world, const Pass* current, Passes bit, Handle start, int id_limit) noexcept:
    """Queue the first sprites that want a pass, from `start` on, and return their number."""
    cdef Scratch* scratch = world.scratch
    cdef const int* rank = world.level.types[current.first].rank
    cdef const Sprite* sprite
    cdef Handle handle
    cdef int count = 0
    cdef int i
    for i in range(scratch.touching_count):
        if not scratch.contacts[scratch.touching[i]].passes & bit:
            continue
        sprite = sprite_at(world, scratch.touching[i])
        if rank[sprite.itype] >= 0 and sprite.id < id_limit:
            handle = handle_for(sprite, rank[sprite.itype])
            scratch.queue[count] = handle
            count += handle >= start
    sort_keys(scratch.queue, count)
    scratch.fresh = 0
    scratch.work += scratch.touching_count
    return count


cdef void run_edge_pass(World* world, const Pass* current, Passes bit) noexcept:
    cdef Scratch* scratch = world.scratch
    cdef int count = enqueue(world, current, bit, 0, INT_MAX)
    cdef int turn = 0
    cdef int siblings
    cdef Sprite* sprite
    cdef Handle handle
    while turn < count and not must_stop(world):
        handle = scratch.queue[turn]
        turn += 1
        reserve_slots_for(world, current.rule)
        sprite = sprite_for(world, handle)
        if sprite.flags & (DYING | DISABLED) or contains(&world.level.screen, &sprite.rect):
            continue
        siblings = world.by_type[sprite.itype].count
        execute(world, current.rule, sprite, NULL)
        if world.by_type[sprite.itype].count > siblings:
            # The reference gives up on a list that grows while it is being read.
            handle |= (<Handle>1 << RANK_SHIFT) - 1
        elif not scratch.fresh & bit:
            continue
        count = enqueue(world, current, bit, handle + 1, INT_MAX)
        turn = 0


cdef void run_collision_pass(World* world, const Pass* current, Passes bit) noexcept:
    cdef Scratch* scratch = world.scratch
    cdef int id_limit = world.next_id  # Sprites created during the pass are not in it.
    cdef int count = enqueue(world, current, bit, 0, id_limit)
    cdef int turn = 0
    cdef Handle handle
    while turn < count and not must_stop(world):
        handle = scratch.queue[turn]
        turn += 1
        if current.rule.params.batch:
            collide_with_all(world, current, sprite_for(world, handle), id_limit)
        else:
            collide_with_each(world, current, handle, id_limit)
        if scratch.fresh & bit:  # A push has brought in a sprite whose turn may be still to come.
            count = enqueue(world, current, bit, handle + 1, id_limit)
            turn = 0


cdef inline bint meets(Sprite* sprite, const Sprite* other) noexcept:
    if sprite.type.params.tests_ground:
        test_ground(sprite, other)
    return overlap(&sprite.rect, &other.rect)


cdef inline int gather_candidates(World* world, const Pass* current, Sprite* sprite, int id_limit) noexcept:
    """List the second sprites that `sprite` overlaps, in member order, and return their number."""
    cdef const Contact* contact = &world.scratch.contacts[sprite.slot]
    if contact.count == UNLISTED:
        return search_for_candidates(world, current, sprite, id_limit)

    cdef Handle* candidates = world.scratch.candidates
    cdef const int* rank = world.level.types[current.second].rank
    cdef const Sprite* other
    cdef int count = 0
    cdef int i
    for i in range(contact.count):
        other = sprite_for(world, contact.partners[i])
        if rank[other.itype] >= 0 and other.id < id_limit and overlap(&sprite.rect, &other.rect):
            candidates[count] = handle_for(other, rank[other.itype]) | contact.partners[i]
            count += 1
    if count > 1:
        sort_keys(candidates, count)
    return count


cdef int search_for_candidates(World* world, const Pass* current, Sprite* sprite, int id_limit) noexcept:
    cdef Handle* candidates = world.scratch.candidates
    cdef int count = 0
    if sprite.type.meets_scenery:
        count = gather_from(world.level.scenery, IN_SCENERY, current, sprite, id_limit, candidates)
    if sprite.type.meets_sprites:
        count += gather_from(world, 0, current, sprite, id_limit, candidates + count)
    if sprite.type.meets_piles:
        count += gather_from_piles(world, current, sprite, id_limit, candidates + count)
    sort_keys(candidates, count)
    return count


cdef inline int gather_from(
    const World* layer, Handle tag, const Pass* current, Sprite* sprite, int id_limit, Handle* found
) noexcept:
    cdef const int* rank = layer.level.types[current.second].rank
    cdef CellRange cell_range = sprite.cell_range
    cdef Rect reach = sprite.rect
    if sprite.type.params.tests_ground:
        reach.h += GROUND_REACH
        cell_range = cell_range_of(&layer.level.grid, &reach)

    cdef const Sprite* other
    cdef Slot slot
    cdef int count = 0
    cdef int column, row
    for row in range(cell_range.row, cell_range.row + cell_range.rows):
        for column in range(cell_range.column, cell_range.column + cell_range.columns):
            slot = layer.cells[cell_at(&layer.level.grid, column, row)]
            while slot:
                other = sprite_at(layer, slot)
                slot = other.next_in_cell[link_at(column, row)]
                layer.scratch.work += 1
                if rank[other.itype] < 0 or other == sprite or other.id >= id_limit:
                    continue
                if is_first_shared_cell(cell_range, other.cell_range, column, row) and meets(sprite, other):
                    found[count] = handle_for(other, rank[other.itype]) | tag
                    count += 1
    return count


cdef int gather_from_piles(
    const World* world, const Pass* current, Sprite* sprite, int id_limit, Handle* found
) noexcept:
    cdef const int* rank = world.level.types[current.second].rank
    cdef const Sprite* other
    cdef Slot slot
    cdef int count = 0
    cdef int i, itype
    for i in range(world.level.piling.length):
        itype = world.level.piling.items[i]
        slot = world.by_type[itype].first if rank[itype] >= 0 else 0
        while slot:
            other = sprite_at(world, slot)
            slot = other.next
            world.scratch.work += 1
            if other != sprite and other.id < id_limit and meets(sprite, other):
                found[count] = handle_for(other, rank[itype])
                count += 1
    return count


cdef inline bint is_first_shared_cell(CellRange a, CellRange b, int column, int row) noexcept:
    """Two sprites may share up to four cells, and must count once."""
    cdef bint leftmost = column == a.column or <Slot>column == b.column
    cdef bint topmost = row == a.row or <Slot>row == b.row
    return leftmost and topmost


cdef inline void collide_with_each(World* world, const Pass* current, Handle handle, int id_limit) noexcept:
    cdef Sprite* sprite = sprite_for(world, handle)
    cdef Sprite* partner
    cdef int i
    if sprite.flags & DYING:
        return
    for i in range(gather_candidates(world, current, sprite, id_limit)):
        reserve_slots_for(world, current.rule)
        sprite = sprite_for(world, handle)
        partner = sprite_for(world, world.scratch.candidates[i])
        if sprite.flags & DYING or must_stop(world):
            return
        if meets(sprite, partner):
            execute(world, current.rule, sprite, partner)


cdef void collide_with_all(World* world, const Pass* current, Sprite* sprite, int id_limit) noexcept:
    cdef Sprite** partners = world.scratch.found
    cdef int count = gather_candidates(world, current, sprite, id_limit)
    cdef int i
    if not count:
        return
    for i in range(count):
        partners[i] = sprite_for(world, world.scratch.candidates[i])
    cdef int hits = (<Effect>current.rule.effect).apply_to_batch(world, sprite, partners, count)
    for i in range(count):
        note_collision(world, sprite, partners[i])
    log_execution(world, current.rule, sprite, partners[0], apply_score(world, current.rule, USUAL, hits))
    update_contacts(world)
