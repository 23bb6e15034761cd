"""Timer, edge and collision rules, in the reference's order."""

from libc.limits cimport INT_MAX
from libc.stdint cimport int64_t, uint64_t

from tickscope.engine.core.cells cimport cell_at, cover_of, link_at
from tickscope.engine.core.contacts cimport overworked, settle
from tickscope.engine.core.declared cimport AS_BEFORE, USUAL, Effect
from tickscope.engine.core.execution cimport log_execution, note_collision, pay, recall
from tickscope.engine.core.geometry cimport Rect, contains, overlap
from tickscope.engine.core.layout cimport (
    DISABLED, DYING, IN_SCENERY, NOBODY, SEVERAL, Cover, Pass, Passes, Rule, Scratch, Slot, Sprite, Timer,
    Types, World, kind_of, nature_of, sprite_at,
)
from tickscope.engine.core.physics cimport GROUND_REACH, test_ground
from tickscope.engine.core.sorting cimport sort_keys
from tickscope.engine.core.world cimport is_marked, make_room, schedule

# A ticket both finds a sprite and sorts in member order: by its type's rank in the family, then by
# age. Unlike a pointer it stays good when the block moves.
ctypedef uint64_t Ticket

cdef enum:
    ID_SHIFT = 17
    RANK_SHIFT = 49


cdef inline Ticket ticket_for(const Sprite* sprite, int rank) noexcept:
    return (<Ticket>rank << RANK_SHIFT) | (<Ticket>sprite.id << ID_SHIFT) | sprite.slot


cdef inline Sprite* holder(const World* world, Ticket ticket) noexcept:
    if ticket & IN_SCENERY:
        return sprite_at(world.setting.scenery, <Slot>ticket)
    return sprite_at(world, <Slot>ticket)


cdef inline void make_room_for(World* world, const Rule* rule) noexcept:
    if rule.terms.converts >= 0:
        make_room(world, world.setting.births + world.rosters[rule.terms.converts].count)
    elif rule.terms.creates:
        make_room(world, world.setting.births)


cdef inline int apply(World* world, const Rule* rule, Sprite* sprite, Sprite* partner) noexcept:
    if (sprite != NULL) + (partner != NULL) < rule.terms.needs:
        return AS_BEFORE  # It does nothing, but may still score.
    return (<Effect>rule.effect).apply(world, sprite, partner)


cdef inline void execute(World* world, const Rule* rule, Sprite* sprite, Sprite* partner) noexcept:
    cdef int verdict = recall(world, rule, apply(world, rule, sprite, partner))
    if partner != NULL:
        note_collision(world, sprite, partner)
    log_execution(world, rule, sprite, partner, pay(world, rule, verdict, 1))
    world.scratch.work += world.setting.kind_count  # Some effects go through the types.
    if world.scratch.moved_count:
        settle(world)


# Timers


cdef void fire_timers(World* world) noexcept:
    cdef const Rule* rule
    cdef Timer timer
    while world.timers.length and not overworked(world):
        timer = (<Timer*>world.timers.items)[world.timers.length - 1]
        if timer.due > world.tick:
            return
        world.timers.length -= 1
        rule = &world.setting.rules[timer.rule]
        if rule.terms.subject < 0:
            fire(world, rule, 0)
        else:
            fire_on_members(world, rule)
        if rule.terms.period:
            schedule(world, timer.rule, <int>min(<int64_t>world.tick + rule.terms.period, INT_MAX))


cdef void fire_on_members(World* world, const Rule* rule) noexcept:
    cdef Types family = world.setting.kinds[rule.terms.subject].family
    cdef Slot slot
    cdef int i
    for i in range(family.length):
        slot = world.rosters[family.items[i]].first
        for _ in range(world.rosters[family.items[i]].count):  # Not those that it creates.
            if not sprite_at(world, slot).flags & (DYING | DISABLED):
                fire(world, rule, slot)
            if overworked(world):
                return
            slot = sprite_at(world, slot).next


cdef void fire(World* world, const Rule* rule, Slot slot) noexcept:
    """Like `execute`, except that the effect has no say in the score."""
    make_room_for(world, rule)
    cdef Sprite* sprite = sprite_at(world, slot) if slot else NULL
    apply(world, rule, sprite, NULL)
    log_execution(world, rule, sprite, NULL, pay(world, rule, USUAL, 1))
    world.scratch.work += world.setting.kind_count
    settle(world)


# Passes


cdef void run_passes(World* world) noexcept:
    """Run the edge rules and then the collision rules, skipping those that no sprite wants."""
    cdef Scratch* scratch = world.scratch
    cdef const Pass* current
    cdef Passes bit
    cdef int i
    for i in range(world.setting.pass_count):
        bit = <Passes>1 << (i & 63)
        if not scratch.pending & bit:
            continue
        current = &world.setting.passes[i]
        if current.second < 0:
            run_edge_pass(world, current, bit)
        elif not is_shielded(world, current):
            run_collision_pass(world, current, bit)


cdef inline bint is_shielded(const World* world, const Pass* current) noexcept:
    if not world.scratch.marks.length:
        return False
    return is_marked(world, current.rule.terms.name, current.first, current.second)


cdef inline int line_up(World* world, const Pass* current, Passes bit, Ticket start, int id_limit) noexcept:
    """Queue the first sprites that want a pass, from `start` on, and return their number."""
    cdef Scratch* scratch = world.scratch
    cdef const int* rank = world.setting.kinds[current.first].rank
    cdef const Sprite* sprite
    cdef Ticket ticket
    cdef int count = 0
    cdef int i
    for i in range(scratch.touching_count):
        if not scratch.contacts[scratch.touching[i]].passes & bit:
            continue
        sprite = sprite_at(world, scratch.touching[i])
        if rank[sprite.type] >= 0 and sprite.id < id_limit:
            ticket = ticket_for(sprite, rank[sprite.type])
            scratch.queue[count] = ticket
            count += ticket >= start
    sort_keys(scratch.queue, count)
    scratch.fresh = 0
    scratch.work += scratch.touching_count
    return count


cdef void run_edge_pass(World* world, const Pass* current, Passes bit) noexcept:
    cdef Scratch* scratch = world.scratch
    cdef int count = line_up(world, current, bit, 0, INT_MAX)
    cdef int turn = 0
    cdef int siblings
    cdef Sprite* sprite
    cdef Ticket ticket
    while turn < count and not overworked(world):
        ticket = scratch.queue[turn]
        turn += 1
        make_room_for(world, current.rule)
        sprite = holder(world, ticket)
        if sprite.flags & (DYING | DISABLED) or contains(&world.setting.screen, &sprite.rect):
            continue
        siblings = world.rosters[sprite.type].count
        execute(world, current.rule, sprite, NULL)
        if world.rosters[sprite.type].count > siblings:
            # The reference gives up on a list that grows while it is being read.
            ticket |= (<Ticket>1 << RANK_SHIFT) - 1
        elif not scratch.fresh & bit:
            continue
        count = line_up(world, current, bit, ticket + 1, INT_MAX)
        turn = 0


cdef void run_collision_pass(World* world, const Pass* current, Passes bit) noexcept:
    cdef Scratch* scratch = world.scratch
    cdef int id_limit = world.next_id  # Sprites created during the pass are not in it.
    cdef int count = line_up(world, current, bit, 0, id_limit)
    cdef int turn = 0
    cdef Ticket ticket
    while turn < count and not overworked(world):
        ticket = scratch.queue[turn]
        turn += 1
        if current.rule.terms.batch:
            collide_with_all(world, current, holder(world, ticket), id_limit)
        else:
            collide_with_each(world, current, ticket, id_limit)
        if scratch.fresh & bit:  # A push has brought in a sprite whose turn may be still to come.
            count = line_up(world, current, bit, ticket + 1, id_limit)
            turn = 0


cdef inline bint meets(const World* world, Sprite* sprite, const Sprite* other) noexcept:
    if nature_of(world, sprite).tests_ground:
        test_ground(world, sprite, other)
    return overlap(&sprite.rect, &other.rect)


cdef inline int gather_candidates(World* world, const Pass* current, Sprite* sprite, int id_limit) noexcept:
    """List the second sprites that `sprite` overlaps, in member order, and return their number."""
    cdef Ticket* candidates = world.scratch.candidates
    cdef int partner = world.scratch.contacts[sprite.slot].partner
    if partner == NOBODY:
        return 0
    if partner != SEVERAL:
        return consider(world, current, sprite, partner, id_limit)

    cdef int count = 0
    if kind_of(world, sprite).meets_scenery:
        count = gather_from(world.setting.scenery, IN_SCENERY, current, sprite, id_limit, candidates)
    if kind_of(world, sprite).meets_sprites:
        count += gather_from(world, 0, current, sprite, id_limit, candidates + count)
    sort_keys(candidates, count)
    return count


cdef inline bint consider(World* world, const Pass* current, Sprite* sprite, int only, int id_limit) noexcept:
    """Make a sprite's only partner the candidate, if the pass covers it."""
    cdef const Sprite* other = holder(world, only)
    if world.setting.kinds[current.second].rank[other.type] < 0 or other.id >= id_limit:
        return False
    world.scratch.candidates[0] = only
    return overlap(&sprite.rect, &other.rect)


cdef inline int gather_from(
    const World* layer, Ticket tag, const Pass* current, Sprite* sprite, int id_limit, Ticket* found
) noexcept:
    cdef const int* rank = layer.setting.kinds[current.second].rank
    cdef Cover cover = sprite.cover
    cdef Rect reach = sprite.rect
    if nature_of(layer, sprite).tests_ground:
        reach.h += GROUND_REACH
        cover = cover_of(&layer.setting.grid, &reach)

    cdef const Sprite* other
    cdef Slot slot
    cdef int count = 0
    cdef int column, row
    for row in range(cover.row, cover.row + cover.rows):
        for column in range(cover.column, cover.column + cover.columns):
            slot = layer.cells[cell_at(&layer.setting.grid, column, row)]
            while slot:
                other = sprite_at(layer, slot)
                slot = other.next_in_cell[link_at(column, row)]
                layer.scratch.work += 1
                if rank[other.type] < 0 or other == sprite or other.id >= id_limit:
                    continue
                if is_first_shared_cell(cover, other.cover, column, row) and meets(layer, sprite, other):
                    found[count] = ticket_for(other, rank[other.type]) | tag
                    count += 1
    return count


cdef inline bint is_first_shared_cell(Cover a, Cover b, int column, int row) noexcept:
    """Two sprites may share up to four cells, and must count once."""
    cdef bint leftmost = column == a.column or <Slot>column == b.column
    cdef bint topmost = row == a.row or <Slot>row == b.row
    return leftmost and topmost


cdef inline void collide_with_each(World* world, const Pass* current, Ticket ticket, int id_limit) noexcept:
    cdef Sprite* sprite = holder(world, ticket)
    cdef Sprite* partner
    cdef int i
    if sprite.flags & DYING:
        return
    for i in range(gather_candidates(world, current, sprite, id_limit)):
        make_room_for(world, current.rule)
        sprite = holder(world, ticket)
        partner = holder(world, world.scratch.candidates[i])
        if sprite.flags & DYING or overworked(world):
            return
        if meets(world, sprite, partner):
            execute(world, current.rule, sprite, partner)


cdef void collide_with_all(World* world, const Pass* current, Sprite* sprite, int id_limit) noexcept:
    cdef Sprite** partners = world.scratch.found
    cdef int count = gather_candidates(world, current, sprite, id_limit)
    cdef int i
    if not count:
        return
    for i in range(count):
        partners[i] = holder(world, world.scratch.candidates[i])
    cdef int hits = (<Effect>current.rule.effect).apply_to_batch(world, sprite, partners, count)
    for i in range(count):
        note_collision(world, sprite, partners[i])
    log_execution(world, current.rule, sprite, partners[0], pay(world, current.rule, USUAL, hits))
    settle(world)
