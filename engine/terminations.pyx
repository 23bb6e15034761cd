"""The ways in which a game ends. They are tested in file order after each tick."""

cimport cython
from libc.stdint cimport int64_t

from dataclasses import dataclass

from tickscope.engine.core.declared cimport GOES_ON, CountedType, Numbers, PlayerFlags, Termination
from tickscope.engine.core.layout cimport World
from tickscope.engine.core.world cimport count_living, count_subtypes


cdef int highest_scorers(const World* world) noexcept:
    """The reference passes over a later player's 0, so that player 0 wins with -1 against 0."""
    cdef int64_t best = world.players[0].score
    cdef bint has_scored = best != 0
    cdef int winners = 0
    cdef int player
    for player in range(1, world.level.player_count):
        if world.players[player].score != 0:
            has_scored = True
            best = max(best, world.players[player].score)
    for player in range(world.level.player_count):
        winners |= (has_scored and world.players[player].score == best) << player
    return winners


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
cdef class _Condition(Termination):
    """Ends the game.

    limit: The number to compare with.
    win: Whether each player then wins, as in True,False. One who is left out loses.
    count_score: Instead, whoever has the highest score wins, unless all scores are 0.
    """

    limit: cython.int = 0
    win: PlayerFlags = (False,)
    count_score: cython.bint = False

    cdef int check(self, World* world) noexcept:
        return self.winners(world) if world.may_end and self.holds(world) else GOES_ON

    cdef bint holds(self, World* world) noexcept:
        return False

    cdef int winners(self, World* world) noexcept:
        if self.count_score:
            return highest_scorers(world)
        cdef int winners = 0
        cdef int player
        for player in range(min(world.level.player_count, len(self.win))):
            winners |= <bint>self.win[player] << player
        return winners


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
        return GOES_ON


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

    use_counter: The game's counters decide who wins. With a counter for each player, player 0 wins if
        the last counter equals its entry in `limits`.
    compare: With use_counter, player 0 wins unless all counters are equal. Then player 1 does.
    limits: The values to reach.
    Example: Timeout limit=500 win=True
    """

    use_counter: cython.bint = False
    compare: cython.bint = False
    limits: Numbers = (0,)

    cdef int check(self, World* world) noexcept:
        if world.tick < self.limit:
            world.next_end_check = min(world.next_end_check, self.limit)
            return GOES_ON
        if not self.use_counter:
            return self.winners(world)
        if self.compare:
            return 0b10 if are_counters_equal(world) else 0b01
        return self.reaches_limit(world)

    cdef bint reaches_limit(self, World* world) noexcept:
        """The reference tests each player's counter, but keeps only the last result, as player 0's."""
        cdef int last = world.level.player_count - 1
        if world.level.counter_count != last + 1 or len(self.limits) <= last:
            return False
        return world.counters[last] == <int>self.limits[last]


cdef bint are_counters_equal(const World* world) noexcept:
    cdef int i
    for i in range(1, world.level.counter_count):
        if world.counters[i] != world.counters[0]:
            return False
    return True
