"""What happened in a game: its level, its seed and its moves. Any state is found again by replay."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from weakref import WeakKeyDictionary

from tickscope.arena.driver import Decision
from tickscope.arena.moves import Controller, Forfeit, JointMove, Move
from tickscope.arena.review.models import Review
from tickscope.engine import Action, Game, InputError, Outcome, Source, State

MAX_BRANCHES = 200
MAX_REVIEWS = 5  # For each seat.

_KEEP_EVERY = 32  # Ticks between the states that are kept, to replay from.


@dataclass(eq=False)
class Branch:
    """One line of play. Before tick `fork` its moves are its parent's."""

    moves: list[JointMove]
    controllers: list[Controller | None]  # Who plays on from its last move, by seat.
    parent: "Branch | None" = None
    fork: int = 0
    forfeits: list[Forfeit] = field(default_factory=list)

    def moves_of(self, seat: int) -> list[Move]:
        return [joint[seat] for joint in self.moves]

    def move_at(self, tick: int, seat: int) -> Move | None:
        return self.moves[tick][seat] if tick < len(self.moves) else None

    def controller_at(self, tick: int, seat: int) -> Controller | None:
        move = self.move_at(tick, seat)
        return move.controller if move else self.controllers[seat]

    def controllers_at(self, tick: int) -> list[Controller | None]:
        return [self.controller_at(tick, seat) for seat in range(len(self.controllers))]

    @property
    def is_one_agents_play(self) -> bool:
        """Whether each seat's agent has decided all of its moves."""
        return all(
            move.is_decided and move.controller is controller
            for joint in self.moves
            for move, controller in zip(joint, self.controllers, strict=True)
        )


@dataclass
class Bookmark:
    branch: Branch
    tick: int
    note: str


@dataclass(frozen=True)
class AgentVersion:
    """An agent's code, and the user's corrections of how its search is read."""

    source_hash: str
    corrections: dict[str, str]


@dataclass(frozen=True, eq=False)
class KeptReview:
    """A review, with what it is of."""

    review: Review
    branch: Branch  # It may have grown since, or have had its last move taken back.
    moves: list[JointMove]
    agents: dict[str, AgentVersion]  # Those that were at hand, by their ids.
    is_from_file: bool = False
    seat: int = 0


class History:
    """Branches of moves. `outcome`, `score`, `actions` and `ticks` are those of the current one.

    States, actions, decisions and results are seen from the current `seat`.
    """

    def __init__(
        self, game: Game, level: Source, seed: int, *controllers: Controller | None
    ) -> None:
        self.game = game
        self.level = level
        self.seed = seed
        self.seat = 0
        seated = {each.seat: each for each in controllers if each}
        self.branches = [Branch([], [seated.get(seat) for seat in self.seats])]
        self.branch = self.branches[0]
        self.bookmarks: list[Bookmark] = []
        self.reviews: list[KeptReview] = []  # The latest comes last.
        self._begin_replays()

    @property
    def seats(self) -> range:
        return range(self.game.players)

    @property
    def moves(self) -> list[Move]:
        return self.branch.moves_of(self.seat)

    @property
    def actions(self) -> list[Action]:
        return [move.action for move in self.moves]

    @property
    def replies(self) -> list[Action]:
        """The other player's actions. Empty in a game for one."""
        others = [seat for seat in self.seats if seat != self.seat]
        return [joint.actions[seat] for joint in self.branch.moves for seat in others]

    @property
    def decisions(self) -> list[Decision | None]:
        return [move.decision for move in self.moves]

    @property
    def controller(self) -> Controller | None:
        """Who plays on from the last move."""
        return self.branch.controllers[self.seat]

    @property
    def controllers(self) -> list[Controller]:
        """Everyone who plays on any branch, in any seat."""
        everyone = (
            controller
            for branch in self.branches
            for tick in range(len(branch.moves) + 1)
            for controller in branch.controllers_at(tick)
        )
        return list(dict.fromkeys(controller for controller in everyone if controller))

    @property
    def ticks(self) -> int:
        return len(self.branch.moves)

    @property
    def outcome(self) -> Outcome | None:
        return self.outcomes[self.seat]

    @property
    def outcomes(self) -> tuple[Outcome | None, ...]:
        return self.last_state().outcomes

    @property
    def gave_up(self) -> bool:
        """Whether the game is a loss because the player gave up."""
        return self.state_at(self.ticks).gave_up and self.branch.moves[-1][self.seat].gave_up

    @property
    def reached_max_ticks(self) -> bool:
        """Whether the game is a loss because the limit on ticks ended it, and no rule of its own."""
        last = self.state_at(self.ticks)
        return last.tick > last.max_ticks and last.ending is None and not last.gave_up

    @property
    def reached_sprite_cap(self) -> bool:
        """Whether a game for two was stopped, as a loss for both, because it made too many sprites."""
        last = self.state_at(self.ticks)
        is_unexplained = last.ending is None and not last.gave_up and not self.reached_max_ticks
        return last.players > 1 and last.outcome is not None and is_unexplained

    @property
    def score(self) -> int:
        return self.scores[self.seat]

    @property
    def scores(self) -> tuple[int, ...]:
        last = self.last_state()
        return tuple(final_score(last.for_seat(seat)) for seat in self.seats)

    def all_moves(self) -> set[Move]:
        """Of every seat, on every branch."""
        return {move for branch in self.branches for joint in branch.moves for move in joint}

    def last_state(self) -> State:
        return self.state_at(self.ticks)

    def sit_at(self, seat: int) -> None:
        """Make a seat that a user has named the current one."""
        self.seat = self.checked_seat(seat)

    def checked_seat(self, seat: int) -> int:
        if seat not in self.seats:
            seats = "seats 0 and 1" if self.game.players > 1 else "one player, in seat 0"
            raise InputError(f"{self.game.name} has {seats}, and no seat {seat}.")
        return seat

    def state_at(self, tick: int, branch: Branch | None = None) -> State:
        """The state before the action of a tick. `ticks` gives the last."""
        moves = (branch or self.branch).moves
        if not 0 <= tick <= len(moves):
            raise IndexError(f"the run has ticks 0 to {len(moves)}, not {tick}")
        known = tick - tick % _KEEP_EVERY
        while known and moves[known - 1] not in self._state_after:
            known -= _KEEP_EVERY
        state = (self._state_after[moves[known - 1]] if known else self._start).clone()
        for number, move in enumerate(moves[known:tick], start=known + 1):
            move.apply_to(state)
            if number % _KEEP_EVERY == 0:
                self._state_after[move] = state.clone()
        return state.for_seat(self.seat) if self.seat else state

    def has_ended(self, branch: Branch) -> bool:
        return self.state_at(len(branch.moves), branch).outcome is not None

    def standing_forfeits(self, branch: Branch) -> list[Forfeit]:
        """Those at which a branch still stops, with the same agent in the seat."""
        return [
            each
            for each in branch.forfeits
            if each.tick == len(branch.moves)
            and each.controller in branch.controllers
            and not self.has_ended(branch)
        ]

    def describe_forfeit(self, forfeit: Forfeit) -> str:
        agent = forfeit.controller
        who = f"{agent.title}, player {agent.seat}," if self.game.players > 1 else agent.title
        return f"At tick {forfeit.tick:,} {who} {forfeit.account}"

    def states(self, branch: Branch | None = None, first: int = 0) -> Iterator[State]:
        """The state at every tick, from `first` to the last."""
        state = self.state_at(first, branch)
        yield state.clone()
        for move in (branch or self.branch).moves[first:]:
            move.apply_to(state)
            yield state.clone()

    def fork(
        self, branch: Branch, tick: int, controller: Controller | None, seat: int | None = None
    ) -> Branch:
        """Start another branch at a tick. The old one stays, and so does any other seat's agent."""
        if len(self.branches) >= MAX_BRANCHES:
            raise InputError(
                f"A run has a limit of {MAX_BRANCHES} branches. Save it, and start another."
            )
        controllers = self._controllers_with(controller, seat, branch, tick)
        self.branches.append(Branch(branch.moves[:tick], controllers, branch, tick))
        return self.branches[-1]

    def make_way(
        self, branch: Branch, tick: int, controller: Controller | None, seat: int | None = None
    ) -> Branch:
        """A branch that ends at `tick`: this one if only an agent's next move is lost, or else a fork."""
        later = branch.moves[tick:]
        is_last_needed = later and (not later[-1].is_decided or self.has_ended(branch))
        has_future = len(later) > 1 or is_last_needed
        is_needed = any(other.parent is branch and other.fork > tick for other in self.branches)
        is_bookmarked = any(each.branch is branch and each.tick > tick for each in self.bookmarks)
        if has_future or is_needed or is_bookmarked or tick < branch.fork:
            return self.fork(branch, tick, controller, seat)
        branch.controllers = self._controllers_with(controller, seat, branch, tick)
        del branch.moves[tick:]
        branch.forfeits = [each for each in branch.forfeits if each.tick <= tick]
        return branch

    def _controllers_with(
        self, controller: Controller | None, seat: int | None, branch: Branch, tick: int
    ) -> list[Controller | None]:
        """Unless a seat is given, it is the controller's, or for nobody the current one."""
        if seat is None:
            seat = controller.seat if controller else self.seat
        controllers = branch.controllers_at(tick)
        controllers[seat] = controller
        return controllers

    def keep_review(self, new: KeptReview) -> None:
        """Of its seat's, it replaces those of its branch and those whose moves it has all judged."""
        others = [
            old
            for old in self.reviews_of(new.seat)
            if old.branch is not new.branch
            and shared_start(old.moves, new.moves) < old.review.ticks
        ]
        of_other_seats = [old for old in self.reviews if old.seat != new.seat]
        self.reviews = of_other_seats + [*others, new][-MAX_REVIEWS:]

    def reviews_of(self, seat: int) -> list[KeptReview]:
        return [kept for kept in self.reviews if kept.seat == seat]

    def __getstate__(self) -> dict[str, object]:
        """Without the states that are kept to replay from."""
        return {name: part for name, part in vars(self).items() if not name.startswith("_")}

    def __setstate__(self, parts: dict[str, object]) -> None:
        vars(self).update(parts)
        self._begin_replays()

    def _begin_replays(self) -> None:
        self._start = self.game.start(self.level, self.seed)
        self._state_after: WeakKeyDictionary[JointMove, State] = WeakKeyDictionary()


def final_score(state: State) -> int:
    return counted_score(state.score, state.outcome)


def counted_score(score: int, outcome: Outcome | None) -> int:
    """The competition's: a winner gets at least 1."""
    return max(1, score) if outcome is Outcome.WIN else score


def shared_start(first: list[JointMove], second: list[JointMove]) -> int:
    """How many moves two branches have in common. A move implies all those before it."""
    count = min(len(first), len(second))
    while count and first[count - 1] is not second[count - 1]:
        count -= 1
    return count


def parting_tick(first: Branch, second: Branch) -> int | None:
    """The first tick at which two branches play different actions."""
    pairs = enumerate(zip(first.moves, second.moves, strict=False))
    return next((tick for tick, (ours, theirs) in pairs if not ours.plays_as(theirs)), None)
