"""What counts as progress. Most games end on a count of sprites, so the score is only a hint."""

cimport cython
from libc.stdint cimport uint64_t

from tickscope.agents.champion.containers cimport StructArray
from tickscope.agents.champion.logarithm cimport logarithm
from tickscope.agents.champion.milestones cimport Milestones
from tickscope.agents.champion.state_keys cimport inventory_key, mix, places_key, type_list
from tickscope.engine.agent_api cimport (
    State, amount_held, avatar_of, collided, count_of, resource_count, score_of, type_count,
)

cdef double POINT = 0.1  # For a tick in which the score rises, by however much.
cdef double HEALTH = 0.6  # Times the logarithm of the amount.
cdef double RESOURCE = 0.05  # Likewise.
cdef double SAVED_RESOURCE = 0.5  # Added to that, times the thrift.
cdef double NEW_AVATAR_TYPE = 0.3
cdef double MILESTONE = 0.3


cdef struct TargetType:
    int itype
    int count
    double weight


@cython.final
@cython.auto_pickle(True)
cdef class ProgressHeuristic:
    """Rates the futures of `state`.

    weights: For each type, the gain in having one fewer of it.
    passive: The types that change only through the avatar.
    pushable: Those of them that may be pushed about.
    avatar_types: The avatar's types so far. Any other is a gain.
    penalty_weight: How much a fall in score counts when the avatar has had a hand in it.
    thrift: From 0 to 1, how loath it is to spend a resource.
    milestones: If given, only they and health count.
    """

    def __init__(
        self, State state not None, weights, passive, pushable, avatar_types, double penalty_weight,
        double thrift=0, Milestones milestones=None,
    ):
        self.targets = StructArray(sizeof(TargetType))
        for itype, weight in weights.items():
            (<TargetType*>self.targets.add())[0] = TargetType(itype, state.count(itype), weight)
        self.passive = type_list(state, passive)
        self.pushable = type_list(state, pushable)
        self.avatar_types = bytearray(itype in avatar_types for itype in range(type_count(state)))
        self.milestones = milestones
        self.penalty_weight = penalty_weight
        self.resource_weight = RESOURCE + thrift * SAVED_RESOURCE

    def between(self, State before not None, State after not None):
        return self.gain(self.progress(before), self.progress(after))

    cdef Progress progress(self, State state) noexcept:
        cdef int health = avatar_of(state).health
        cdef double potential = HEALTH * logarithm(health) if health > 1 else 0
        cdef int reached = 0
        if self.milestones is None:
            potential += self.sprite_gains(state)
        else:
            reached = self.milestones.number(state)
            potential += MILESTONE * reached
        return Progress(potential, collided(state), reached < 0, score_of(state))

    cdef double sprite_gains(self, State state) noexcept:
        cdef double gains = 0 if self.avatar_types[avatar_of(state).itype] else NEW_AVATAR_TYPE
        cdef const TargetType* targets = <TargetType*>self.targets.at(0)
        cdef int i
        for i in range(self.targets.length):
            gains += targets[i].weight * max(0, targets[i].count - count_of(state, targets[i].itype))
        for i in range(resource_count(state)):
            if amount_held(state, i) > 0:
                gains += self.resource_weight * logarithm(1 + min(amount_held(state, i), 100))
        return gains

    cdef double gain(self, Progress before, Progress after) noexcept:
        cdef double gain = after.potential - before.potential
        if self.milestones is not None:
            return gain
        if after.score > before.score:
            return gain + POINT
        if after.score < before.score:
            return gain - POINT * (self.penalty_weight if after.collided else 1)
        return gain

    cdef uint64_t passive_counts(self, State state) noexcept:
        """How far the game has come: the counts of the passive types, and the inventory."""
        cdef uint64_t key = inventory_key(state)
        cdef int i
        for i in range(self.passive.length):
            key = mix(key, count_of(state, (<int*>self.passive.at(i))[0]))
        return key

    cdef uint64_t pushable_places(self, State state) noexcept:
        """Where the pushable sprites are."""
        cdef uint64_t key = 0
        cdef int i
        for i in range(self.pushable.length):
            key += places_key(state, (<int*>self.pushable.at(i))[0])
        return key
