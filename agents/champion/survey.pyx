"""What the game does by itself, while the avatar stands still."""

cimport cython
from libc.limits cimport INT_MAX
from libc.stdint cimport int64_t, uint64_t

from tickscope.agents.champion.scene_keys cimport SceneKeys
from tickscope.agents.champion.state_keys cimport cell_of, places_key
from tickscope.engine.agent_api cimport (
    NIL, State, advance, advance_by, calls_made, clone, count_of, is_alive, is_lost, is_playing, is_won,
    type_count,
)

from tickscope.engine import Outcome

cdef enum:
    FIRST_CONTACTS = 2  # A sprite that goes within these ticks merely started on top of another.
    SETTLING = 64  # A world that changes after so many ticks moves.
    STILL = 200  # One that then does not change for so many is still.


def position_key(State state not None):
    """Equal for two states that look the same, but for the score and the clock."""
    return SceneKeys(state).position(state)


def cell_number(State state not None):
    """The avatar's cell, counted row by row; -1 off the board."""
    return cell_of(state)


def outcome_after(State state not None, bytes actions not None, int calls_left=INT_MAX):
    """How the game stands after the actions, under fresh luck, and how many of them were played."""
    cdef State future = state.copy()
    played = advance_by(future, actions, calls_made(state) + calls_left)
    if is_playing(future):
        return None, played
    return Outcome.WIN if is_won(future) else Outcome.LOSS, played


def sprite_counts(State state not None):
    """How many sprites of each type can be seen."""
    return [count_of(state, itype) for itype in range(type_count(state))]


@cython.final
@cython.auto_pickle(True)
cdef class Survey:
    """Plays NIL on a copy, some ticks at a time, and notes what changes."""

    cdef readonly State idle  # The copy.
    cdef readonly State rest  # As it was when it had settled.
    cdef readonly int still_for  # The ticks after that in which nothing changed.
    cdef readonly set moving  # Types that moved, came or went.
    cdef readonly set vanishing  # Types that became fewer.
    cdef readonly bint timed_out  # The game was lost, with no sprite more or fewer.
    cdef SceneKeys keys
    cdef readonly int ticks
    cdef bint has_changed  # It has changed since `rest`.
    cdef uint64_t latest
    cdef list layouts
    cdef list counts

    def __init__(self, State state not None):
        self.idle = state.copy()
        self.rest = clone(self.idle)
        self.keys = SceneKeys(state)
        self.latest = self.keys.position(state)
        self.layouts = [places_key(state, itype) for itype in range(type_count(state))]
        self.counts = sprite_counts(state)
        self.moving = set()
        self.vanishing = set()

    @property
    def is_still(self):
        """Whether the world comes to rest and waits for the avatar. None until that is known."""
        if self.still_for >= STILL:
            return True
        if self.has_changed:
            return False
        if is_playing(self.idle):
            return None
        return self.still_for >= SETTLING  # The game ends early, by its clock.

    @property
    def is_over(self):
        """Whether the game has ended."""
        return not is_playing(self.idle)

    @property
    def is_complete(self):
        """Whether `still_for` has its final value."""
        return self.has_changed or not is_playing(self.idle)

    def run(self, int calls):
        cdef int64_t last_call = calls_made(self.idle) + calls
        cdef uint64_t key, counted
        while is_playing(self.idle) and calls_made(self.idle) < last_call:
            counted = self.keys.counts(self.idle)
            advance(self.idle, NIL)
            self.ticks += 1
            self.timed_out = is_lost(self.idle) and self.keys.counts(self.idle) == counted
            key = self.keys.position(self.idle)
            if key != self.latest or (is_playing(self.idle) and not is_alive(self.idle)):
                self.latest = key
                self.note_change()
            elif not self.has_changed:
                self.still_for += 1

    cdef note_change(self):
        if self.ticks > SETTLING or not is_playing(self.idle):
            self.has_changed = True
        else:
            self.rest = clone(self.idle)
            self.still_for = 0
        cdef int itype, count
        for itype in range(type_count(self.idle)):
            count = count_of(self.idle, itype)
            if count < <int>self.counts[itype] and self.ticks > FIRST_CONTACTS:
                self.vanishing.add(itype)
            self.counts[itype] = count
            if itype not in self.moving and places_key(self.idle, itype) != <uint64_t>self.layouts[itype]:
                self.moving.add(itype)
