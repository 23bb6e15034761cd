"""What the champion has learned of the game that it is playing."""

from array import array
from collections import Counter

from tickscope.agents.champion.milestones import Milestones
from tickscope.agents.champion.progress import ProgressHeuristic
from tickscope.agents.champion.survey import Survey, cell_number, sprite_counts
from tickscope.engine import Category, State

_NEW_CELL_BONUS = 0.002  # The gain in reaching a cell for the first time.
_PENALTY_TICKS = 100  # After so long without a point, losing points no longer deters it.
_TURNOVER = 3  # A type that has come back so many times over is not worth removing.
_THRIFT_TICKS = 100  # After so long without progress, it no longer saves its resources.
_OWN = (Category.AVATAR, Category.FROM_AVATAR)


class GameKnowledge:
    def __init__(self, state: State) -> None:
        self.counts = sprite_counts(state)
        self.categories: dict[int, Category] = {}
        self.moving: set[int] = set()
        self.vanishing: set[int] = set()
        self.is_still = False  # Whether the world waited for the avatar when it was last surveyed.
        self.milestones: Milestones | None = None  # If set, they alone count as progress.
        self.avatar_types: set[int] = set()  # The types that the avatar has been.
        self.cell_bonus = array("f")  # For each cell; it falls with every visit.
        self._deadline = self._longest_game = state.max_ticks + 1
        self.tick = self._last_progress = self._last_point = state.tick
        self._arrivals: Counter[int] = Counter()
        self._most: Counter[int] = Counter()  # Of each type at one time.
        self._surveyed: set[int] = set()
        self._visits: Counter[int] = Counter()
        self._loadouts: set[tuple[int, frozenset[str]]] = set()
        self.observe(state)

    @property
    def stalled(self) -> int:
        """The ticks since it last scored or removed something."""
        return self.tick - self._last_progress

    @property
    def ticks_left(self) -> int:
        """Until the game is lost on time. A deadline that has passed was none."""
        return (self._deadline if self.tick < self._deadline else self._longest_game) - self.tick

    def observe(self, state: State) -> None:
        self.tick = state.tick
        if state.reward > 0:
            self._last_point = self._last_progress = state.tick
        self._count_sprites(state)
        self._note_visit(state)

    def note_progress(self) -> None:
        self._last_progress = self.tick

    def learn(self, survey: Survey) -> None:
        """Only a type's first survey counts: later, the avatar's own shots may be under way."""
        self.moving |= survey.moving - self._surveyed
        self.vanishing |= survey.vanishing - self._surveyed
        if survey.is_still is not None:
            self.is_still = survey.is_still
        if survey.timed_out:
            self._deadline = survey.idle.tick
        self._surveyed |= survey.moving | set(self.categories)

    def weights(self) -> dict[int, float]:
        """The gain in removing one sprite of each type. It is small for a type that keeps coming back."""
        return {
            itype: 1 / (count + self._arrivals[itype])
            for itype, count in enumerate(self.counts)
            if count and self._is_target(itype)
        }

    def heuristic(self, state: State) -> ProgressHeuristic:
        passive = {
            itype
            for itype, category in self.categories.items()
            if itype not in self.moving and category not in _OWN
        }
        pushable = {itype for itype in passive if self.categories[itype] == Category.MOVABLE}
        penalty_weight = max(0, 1 - (self.tick - self._last_point) / _PENALTY_TICKS)
        # In a still world nothing that is spent comes back, and there is no hurry to spend it.
        thrift = max(0, 1 - self.stalled / _THRIFT_TICKS) if self.is_still else 0
        return ProgressHeuristic(
            state,
            self.weights(),
            passive,
            pushable,
            self.avatar_types,
            penalty_weight,
            thrift,
            self.milestones,
        )

    def is_new_place(self, state: State) -> bool:
        cell = cell_number(state)
        return cell >= 0 and not self._visits[cell]

    def _count_sprites(self, state: State) -> None:
        counts = sprite_counts(state)
        for itype, (before, now) in enumerate(zip(self.counts, counts, strict=True)):
            self._arrivals[itype] += max(0, now - before)
            self._most[itype] = max(self._most[itype], now)
            if now < before and self._is_target(itype):
                self._last_progress = state.tick
            if now and itype not in self.categories:
                other = state.nearest(itype)
                self.categories[itype] = other.category if other else Category.AVATAR
        self.counts = counts

    def _note_visit(self, state: State) -> None:
        avatar = state.avatar
        self.avatar_types.add(avatar.itype)
        loadout = avatar.itype, frozenset(avatar.resources)
        if loadout not in self._loadouts:  # With a key in hand, every place is worth another look.
            self._loadouts.add(loadout)
            self._visits.clear()
            self.cell_bonus = array("f", [_NEW_CELL_BONUS]) * (state.width * state.height)
        if (cell := cell_number(state)) >= 0:
            self._visits[cell] += 1
            self.cell_bonus[cell] = _NEW_CELL_BONUS / (1 + self._visits[cell])

    def _is_target(self, itype: int) -> bool:
        """What vanishes by itself is no achievement, and may be what the avatar should protect."""
        is_endless = self._arrivals[itype] > _TURNOVER * self._most[itype]
        return not (is_endless or itype in self.vanishing or self.categories[itype] in _OWN)
