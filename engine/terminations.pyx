"""The ways in which a game ends. They are tested in file order after each tick."""

cimport cython

from dataclasses import dataclass

from tickscope.engine.core.declared cimport CountedType, Numbers, PlayerFlag, Termination
from tickscope.engine.core.layout cimport LOST, PLAYING, WON, World
from tickscope.engine.core.world cimport count_living, count_subtypes


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
cdef class _Condition(Termination):
    """Ends the game.

    limit: The number to compare with.
    win: Whether the player then wins. Anything but True loses.
    count_score: The player wins instead if the score is not 0.
    """

    limit: cython.int = 0
    win: PlayerFlag = False
    count_score: cython.bint = False

    cdef int check(self, World* world) noexcept:
        return self.outcome(world) if world.may_end and self.holds(world) else PLAYING

    cdef bint holds(self, World* world) noexcept:
        return False

    cdef int outcome(self, World* world) noexcept:
        cdef bint won = world.score != 0 if self.count_score else self.win
        return WON if won else LOST


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
cdef class SpriteCounter(_Condition):
    """End when a type has at most `limit` living members.

    stype: The type.
    Example: SpriteCounter stype=avatar limit=0 win=False
    """

    stype: CountedType

    cdef bint holds(self, World* world) noexcept:
        return count_living(world, self.stype) <= self.limit


cdef class SpriteCounterMore(SpriteCounter):
    """End when a type has at least `limit` living members.

    Example: SpriteCounterMore stype=monster limit=20 win=False
    """

    cdef bint holds(self, World* world) noexcept:
        return count_living(world, self.stype) >= self.limit


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
cdef class MultiSpriteCounter(_Condition):
    """End when up to three types have exactly `limit` living members between them.

    stype1: The first type.
    stype2: The second.
    stype3: The third.
    min: End also when they have more.
    Example: MultiSpriteCounter stype1=gem stype2=monster limit=0 win=True
    """

    stype1: CountedType = -1
    stype2: CountedType = -1
    stype3: CountedType = -1
    min: cython.bint = False

    cdef bint holds(self, World* world) noexcept:
        return self.total(world) >= self.limit if self.min else self.total(world) == self.limit

    cdef int total(self, World* world) noexcept:
        cdef int[3] counted = [self.stype1, self.stype2, self.stype3]
        cdef int total = 0
        for itype in counted:
            if itype >= 0:
                total += count_living(world, itype)
        return total


cdef class StopCounter(MultiSpriteCounter):
    """Never ends the game. While its sum equals `limit`, or with `min` exceeds it, no counter ends it either.

    Example: StopCounter stype1=gem limit=1
    """

    can_end = False

    cdef int check(self, World* world) noexcept:
        world.next_end_check = 0  # Terminations listed before it see the flag one tick later.
        world.may_end = self.total(world) <= self.limit if self.min else self.total(world) != self.limit
        return PLAYING


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
cdef class MultiSpriteCounterSubTypes(_Condition):
    """End when a type has exactly `limit` living members, of exactly `subTypesNum` types.

    stype1: The type.
    subTypesNum: The number of its subtypes that have sprites.
    Example: MultiSpriteCounterSubTypes stype1=monster limit=3 subTypesNum=3 win=True
    """

    stype1: CountedType
    subTypesNum: cython.int = -1

    cdef bint holds(self, World* world) noexcept:
        if count_living(world, self.stype1) != self.limit:
            return False
        return count_subtypes(world, self.stype1) == self.subTypesNum


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
cdef class Timeout(_Condition):
    """End after tick number `limit`, so that `limit` + 1 actions are played.

    use_counter: The game's counters decide who wins. With one counter, it must equal `limits`.
    compare: With use_counter, the player wins unless all counters are equal.
    limits: The value to reach, as the first entry of a list.
    Example: Timeout limit=500 win=True
    """

    use_counter: cython.bint = False
    compare: cython.bint = False
    limits: Numbers = (0,)

    cdef int check(self, World* world) noexcept:
        if world.tick < self.limit:
            world.next_end_check = min(world.next_end_check, self.limit)
            return PLAYING
        if not self.use_counter:
            return self.outcome(world)
        return WON if self.counters_win(world) else LOST

    cdef bint counters_win(self, World* world) noexcept:
        cdef int i
        if not self.compare:
            return world.level.counter_count == 1 and world.counters[0] == <int>self.limits[0]
        for i in range(1, world.level.counter_count):
            if world.counters[i] != world.counters[0]:
                return True
        return False
