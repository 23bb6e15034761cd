"""What follows each execution of a rule: score, counters, the event and the debugger's log."""

from libc.stdint cimport int64_t

from tickscope.engine.core.buffer cimport Buffer, append
from tickscope.engine.core.declared cimport (
    AS_BEFORE, COUNTER, COUNTER_ELSE, KILL_SCORE, NO_SCORE, SCORE, USUAL,
)
from tickscope.engine.core.layout cimport (
    DISABLED, DYING, FROM_AVATAR, OUT_OF_MEMORY, Collision, Execution, Rule, Sprite, World, nature_of,
    sprite_at,
)

cdef enum:
    MAX_LOGGED = 10000


cdef inline int recall(World* world, const Rule* rule, int verdict) noexcept:
    """Resolve AS_BEFORE. The reference keeps whether to score in the effect, where it lingers."""
    if verdict == AS_BEFORE:
        return NO_SCORE if world.withholding & rule.terms.bit else USUAL
    if verdict & SCORE:
        world.withholding &= ~rule.terms.bit
    else:
        world.withholding |= rule.terms.bit
    return verdict


cdef inline int64_t pay(World* world, const Rule* rule, int verdict, int times) noexcept:
    """Change score and counters as the verdict says, and return the change in score."""
    cdef int64_t points = 0
    cdef int i
    verdict &= rule.terms.allowed
    if verdict & SCORE:
        points = <int64_t>rule.terms.score * times
    elif verdict & KILL_SCORE:
        points = rule.terms.kill_score
    world.score += points
    for i in range(world.setting.counter_count):
        if verdict & COUNTER:
            world.counters[i] += rule.terms.counter[i] * times
        if verdict & COUNTER_ELSE:
            world.counters[i] += rule.terms.counter_else[i] * times
    return points


cdef inline void note_collision(World* world, const Sprite* sprite, const Sprite* partner) noexcept:
    """Keep an event if the avatar, or something that it made, took part. One for each two types."""
    cdef const Sprite* active = sprite
    cdef const Sprite* passive = partner
    if not (nature_of(world, sprite).is_avatar or sprite.flags & FROM_AVATAR):
        if not (nature_of(world, partner).is_avatar or partner.flags & FROM_AVATAR):
            return
        active = partner
        passive = sprite

    cdef bint from_avatar = not nature_of(world, active).is_avatar
    cdef const Collision* known = <Collision*>world.collisions.items
    cdef int i
    for i in range(world.collisions.length):
        if known[i].active_type == active.type and known[i].passive_type == passive.type:
            return
    cdef Collision collision = Collision(
        from_avatar, active.type, passive.type, active.id, passive.id, active.rect.x, active.rect.y
    )
    if not append(&world.collisions, &collision, sizeof(Collision)):
        world.fault = OUT_OF_MEMORY


cdef inline bint avatar_is_dead(const World* world) noexcept:
    return sprite_at(world, world.avatar).flags & (DISABLED | DYING)


cdef inline void log_execution(
    World* world, const Rule* rule, const Sprite* sprite, const Sprite* partner, int64_t points
) noexcept:
    cdef Buffer* log = world.scratch.log
    if log == NULL:
        return
    cdef Execution entry = Execution(rule.index, -1, -1, -1, -1, 0, 0, points, avatar_is_dead(world))
    if sprite != NULL:
        entry.first_type = sprite.type
        entry.first_id = sprite.id
        entry.x = sprite.rect.x
        entry.y = sprite.rect.y
    if partner != NULL:
        entry.second_type = partner.type
        entry.second_id = partner.id
    if log.length < MAX_LOGGED and not append(log, &entry, sizeof(Execution)):
        world.fault = OUT_OF_MEMORY
