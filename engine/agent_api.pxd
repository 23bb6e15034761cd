"""The forward model for compiled agents: what `State` offers an agent, without Python's objects.

Nothing here tells of a hidden sprite, a name, a rule or a generator. An agent that reaches the
engine through this file alone therefore plays by the competition's rules.
"""

from libc.stdint cimport int64_t, uint64_t

from tickscope.engine.core.layout cimport (
    DISABLED, MAX_WORK, TOO_MUCH_WORK, WON, Collision, Slot, Sprite, TypeParameters, resources_of, sprite_at,
)
from tickscope.engine.core.players cimport is_hidden, is_over, is_own, is_suffered, own_avatar, seated
from tickscope.engine.core.rng cimport split_mix
from tickscope.engine.core.state cimport State

cdef enum:
    NIL = 0
    USE = 5
    ACTIONS = 6
    WORK_A_CALL = 1600  # About 5 µs. Few games take longer for a tick until their sprites multiply.


cdef struct Avatar:
    int itype
    int x
    int y
    double facing_x
    double facing_y
    double speed
    int health

# The avatar's actions, with NIL first.
cdef struct Choices:
    int[ACTIONS] actions
    int count

# A walk over the sprites of one type; see `sprites_of`.
cdef struct Cursor:
    Slot next
    int x
    int y


cdef inline State clone(State state):
    """The same position with the same luck."""
    return state.copy_with(state.context)


cdef inline void set_charges(State state, int work_limit, int copy_charge) noexcept:
    """For all of this agent's states: the most work of a simulated tick, and the calls that a copy costs."""
    state.context.work_limit = work_limit
    state.context.copy_charge = copy_charge


cdef inline void advance(State state, int action) noexcept:
    """A future that outgrows the limit on work counts as lost: the real game may never get there."""
    cdef int limit = state.context.work_limit or MAX_WORK
    if not is_playing(state):
        return
    if not state.run_within(action, limit):
        state.context.surcharge += 1  # The engine does not count a call that fails.
    elif state.world.work > limit and not is_over(&state.world):
        state.world.error = TOO_MUCH_WORK
    state.context.surcharge += call_charge(state) - 1


cdef inline int advance_by(State state, bytes actions, int64_t last_call) except -1:
    """Play actions until the game ends or the calls run out, and return how many."""
    cdef int played = 0
    while played < len(actions) and is_playing(state) and calls_made(state) < last_call:
        advance(state, actions[played])
        played += 1
    return played


cdef inline int work_of(State state) noexcept:
    """How long the tick that led to it took. An agent could tell as much from its clock."""
    return state.world.work


cdef inline int call_charge(State state) noexcept:
    """As how many calls that tick counts."""
    return max(1, (work_of(state) + WORK_A_CALL // 2) // WORK_A_CALL)


cdef inline int64_t calls_made(State state) noexcept:
    """By all the states of this decision, as the budget counts them."""
    return state.context.calls + state.context.surcharge


cdef inline bint is_playing(State state) noexcept:
    return not is_over(&state.world) and not state.world.error


cdef inline bint is_won(State state) noexcept:
    return seated(&state.world).outcome == WON and not state.world.error


cdef inline bint is_lost(State state) noexcept:
    return not (is_playing(state) or is_won(state))


cdef inline int64_t score_of(State state) noexcept:
    return seated(&state.world).score


cdef inline int block_size(State state) noexcept:
    return state.world.level.block_size


cdef inline bint collided(State state) noexcept:
    """Whether `State.events` has any."""
    cdef const Collision* collisions = <Collision*>state.world.collisions.items
    cdef int i
    for i in range(state.world.collisions.length):
        if is_own(&state.world, &collisions[i]) or is_suffered(&state.world, &collisions[i]):
            return True
    return False


cdef inline bint is_alive(State state) noexcept:
    """Whether the game goes on, and the avatar is still in it."""
    return is_playing(state) and not own_avatar(&state.world).flags & DISABLED


cdef inline int columns(State state) noexcept:
    return state.world.level.screen.w // block_size(state)


cdef inline int rows(State state) noexcept:
    return state.world.level.screen.h // block_size(state)


cdef inline Avatar avatar_of(State state) noexcept:
    cdef const Sprite* it = own_avatar(&state.world)
    return Avatar(it.itype, it.rect.x, it.rect.y, it.orientation.x, it.orientation.y, it.speed, it.health)


cdef inline Choices choices_of(State state) noexcept:
    cdef const TypeParameters* params = &own_avatar(&state.world).type.params
    cdef Choices choices
    cdef int i
    choices.actions[0] = NIL
    choices.count = 1
    for i in range(params.action_count):
        if params.actions[i] != NIL:
            choices.actions[choices.count] = params.actions[i]
            choices.count += 1
    return choices


cdef inline int resource_count(State state) noexcept:
    return state.world.level.resource_count


cdef inline int amount_held(State state, int resource) noexcept:
    return resources_of(own_avatar(&state.world))[resource]


cdef inline int type_count(State state) noexcept:
    """Every `itype` is below this."""
    return state.world.level.type_count


cdef inline int count_of(State state, int itype) noexcept:
    """As `State.count`: 0 for a hidden type."""
    if is_hidden(&state.world, itype):
        return 0
    return state.world.by_type[itype].count - state.world.by_type[itype].disabled


cdef inline Cursor sprites_of(State state, int itype) noexcept:
    """For telling states apart, so it leaves out the avatar, and scenery, which all states share."""
    cdef bint hidden = is_hidden(&state.world, itype)
    return Cursor(0 if hidden else state.world.by_type[itype].first, 0, 0)


cdef inline bint next_sprite(State state, Cursor* cursor) noexcept:
    """Put the next sprite's position in the cursor. False when there is none."""
    cdef const Sprite* sprite
    while cursor.next:
        sprite = sprite_at(&state.world, cursor.next)
        cursor.next = sprite.next
        if sprite.slot != seated(&state.world).avatar and not sprite.flags & DISABLED:
            cursor.x = sprite.rect.x
            cursor.y = sprite.rect.y
            return True
    return False


cdef inline int draw(uint64_t* stream, int bound) noexcept:
    """A number from 0 up to `bound`, from a stream of the agent's own."""
    return (split_mix(stream) >> 32) * bound >> 32
