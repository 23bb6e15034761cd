"""What counts as progress. Most games end on a count of sprites, so the score is only a hint."""

cimport cython
from libc.math cimport logf
from libc.stdint cimport uint64_t

from tickscope.agents.champion.containers cimport Records
from tickscope.agents.champion.features cimport inventory, layout, mix
from tickscope.engine.senses cimport (
    Avatar, State, amount_held, avatar_of, collided, count_of, resource_count, score_of, type_count,
)

cdef double POINT = 0.1  # For a tick in which the score rises, by however much.
cdef double HEALTH = 0.6  # For each e-fold.
cdef double RESOURCE = 0.05  # Likewise.
cdef double NEW_FORM = 0.3


cdef struct Stake:
    int itype
    int count
    double weight


@cython.final
@cython.auto_pickle(True)
cdef class Worth:
    """Rates the futures of `state`.

    weights: For each type, the gain in having one fewer of it.
    calm: The types that change only through the avatar.
    loose: Those of them that may be pushed about.
    forms: The avatar's types so far. Any other is a gain.
    scruple: How much a fall in score counts when the avatar has had a hand in it.
    """

    def __init__(self, State state not None, weights, calm, loose, forms, double scruple):
        self.stakes = Records(sizeof(Stake))
        for itype, weight in weights.items():
            (<Stake*>self.stakes.add())[0] = Stake(itype, state.count(itype), weight)
        self.calm = type_list(state, calm)
        self.loose = type_list(state, loose)
        self.forms = bytearray(itype in forms for itype in range(type_count(state)))
        self.scruple = scruple

    def between(self, State before not None, State after not None):
        return self.gain(self.standing(before), self.standing(after))

    cdef Standing standing(self, State state) noexcept:
        cdef Avatar avatar = avatar_of(state)
        cdef double potential = 0 if self.forms[avatar.itype] else NEW_FORM
        cdef const Stake* stakes = <Stake*>self.stakes.at(0)
        cdef int i
        for i in range(self.stakes.length):
            potential += stakes[i].weight * max(0, stakes[i].count - count_of(state, stakes[i].itype))
        for i in range(resource_count(state)):
            if amount_held(state, i) > 0:
                potential += RESOURCE * logf(1 + min(amount_held(state, i), 100))
        if avatar.health > 1:
            potential += HEALTH * logf(avatar.health)
        return Standing(potential, collided(state), score_of(state))

    cdef double gain(self, Standing before, Standing after) noexcept:
        cdef double gain = after.potential - before.potential
        if after.score > before.score:
            return gain + POINT
        if after.score < before.score:
            return gain - POINT * (self.scruple if after.collided else 1)
        return gain

    cdef uint64_t stage(self, State state) noexcept:
        """How far the game has come: the counts of the calm types, and the inventory."""
        cdef uint64_t key = inventory(state)
        cdef int i
        for i in range(self.calm.length):
            key = mix(key, count_of(state, (<int*>self.calm.at(i))[0]))
        return key

    cdef uint64_t arrangement(self, State state) noexcept:
        """Where the loose sprites are."""
        cdef uint64_t key = 0
        cdef int i
        for i in range(self.loose.length):
            key += layout(state, (<int*>self.loose.at(i))[0])
        return key


cdef Records type_list(State state, itypes):
    cdef Records found = Records(sizeof(int))
    for itype in range(type_count(state)):
        if itype in itypes:
            (<int*>found.add())[0] = itype
    return found
