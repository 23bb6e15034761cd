"""What follows each execution of a rule: score, counters, the event and the debugger's log."""

from libc.stdint cimport int64_t

from tickscope.engine.core.buffer cimport Buffer, append
from tickscope.engine.core.declared cimport (
    AS_BEFORE, COUNTER, COUNTER_ELSE, KILL_SCORE, NO_SCORE, SCORE, USUAL,
)
from tickscope.engine.core.layout cimport (
    DISABLED, DYING, FROM_AVATAR, MAX_PLAYERS, OUT_OF_MEMORY, Collision, Execution, Rule, Sprite, World,
)
from tickscope.engine.core.players cimport opponent, own_avatar, owner_of

cdef enum:
    MAX_LOGGED = 10000


cdef struct Points:
    int64_t[MAX_PLAYERS] by_player


cdef inline int resolve_verdict(World* world, const Rule* rule, int verdict) noexcept:
    """Resolve AS_BEFORE. In the reference, an effect remembers whether its last execution scored."""
    if verdict == AS_BEFORE:
        return NO_SCORE if world.unscored_rules & rule.params.bit else USUAL
    if verdict & SCORE:
        world.unscored_rules &= ~rule.params.bit
    else:
        world.unscored_rules |= rule.params.bit
    return verdict


cdef inline Points apply_score(World* world, const Rule* rule, int verdict, int times) noexcept:
    """Change scores and counters as the verdict says, and return the change in each score."""
    cdef Points points
    cdef int i
    verdict &= rule.params.allowed
    for i in range(MAX_PLAYERS):
        points.by_player[i] = 0
        if verdict & SCORE:
            points.by_player[i] = <int64_t>rule.params.score[i] * times
        elif verdict & KILL_SCORE:
            points.by_player[i] = rule.params.kill_score[i]
        world.players[i].score += points.by_player[i]
    for i in range(world.level.counter_count):
        if verdict & COUNTER:
            world.counters[i] += rule.params.counter[i] * times
        if verdict & COUNTER_ELSE:
            world.counters[i] += rule.params.counter_else[i] * times
    return points


cdef inline void note_collision(World* world, const Sprite* sprite, const Sprite* partner) noexcept:
    """Keep an event if an avatar, or something that it made, took part. One for each player and two types."""
    cdef const Sprite* active = sprite
    cdef const Sprite* passive = partner
    if not (sprite.type.params.is_avatar or sprite.flags & FROM_AVATAR):
        if not (partner.type.params.is_avatar or partner.flags & FROM_AVATAR):
            return
        active = partner
        passive = sprite

    cdef bint from_avatar = not active.type.params.is_avatar
    cdef const Collision* known = <Collision*>world.collisions.items
    cdef int i
    for i in range(world.collisions.length):
        if known[i].active_type == active.itype and known[i].passive_type == passive.itype:
            if known[i].player == owner_of(active):
                return
    cdef Collision collision = Collision(
        from_avatar, active.itype, passive.itype, active.id, passive.id, active.rect.x, active.rect.y,
        owner_of(active),
    )
    if not append(&world.collisions, &collision, sizeof(Collision)):
        world.error = OUT_OF_MEMORY


cdef inline void log_execution(
    World* world, const Rule* rule, const Sprite* sprite, const Sprite* partner, Points points
) noexcept:
    cdef Buffer* log = world.scratch.log
    if log == NULL:
        return
    cdef Execution entry = Execution(rule.index, -1, -1, -1, -1, 0, 0, 0, False, 0)
    entry.score = points.by_player[world.seat]
    entry.opponents_score = points.by_player[opponent(world)]
    entry.avatar_dead = own_avatar(world).flags & (DISABLED | DYING) != 0
    if sprite != NULL:
        entry.first_type = sprite.itype
        entry.first_id = sprite.id
        entry.x = sprite.rect.x
        entry.y = sprite.rect.y
    if partner != NULL:
        entry.second_type = partner.itype
        entry.second_id = partner.id
    if log.length < MAX_LOGGED and not append(log, &entry, sizeof(Execution)):
        world.error = OUT_OF_MEMORY
