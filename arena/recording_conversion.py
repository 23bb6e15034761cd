"""Between a `History` and its stored form, which files and the debugger's kept runs share."""

from dataclasses import asdict
from pathlib import PurePath
from typing import TypeVar

from tickscope.agents import Limit
from tickscope.agents.views import ActionValue
from tickscope.arena import recording_format as stored
from tickscope.arena.driver import Decision
from tickscope.arena.evidence import plain
from tickscope.arena.history import MAX_REVIEWS, Bookmark, Branch, History, final_score
from tickscope.arena.moves import Controller, Forfeit, JointMove, Move
from tickscope.arena.review.conversion import restore_review, store_review
from tickscope.engine import Action, Game, Source
from tickscope.engine.language.level_file import as_bare_grid

Item = TypeVar("Item")
AnyHistory = TypeVar("AnyHistory", bound=History)


class DamagedError(ValueError):
    """The parts of a stored recording do not fit together."""


class ControllerNumbers:
    """A stored move names its controller by a number. Each gets one when it is first met."""

    def __init__(self, known: list[Controller] | None = None) -> None:
        self.controllers = known or []

    def of(self, controller: Controller | None) -> int | None:
        if controller is None:
            return None
        if controller not in self.controllers:
            self.controllers.append(controller)
        return self.controllers.index(controller)


def store_history(history: History) -> stored.StoredRecording:
    numbers = ControllerNumbers(history.controllers)
    saved = store_without_moves(history, numbers)
    for stored_branch, branch in zip(saved.branches, history.branches, strict=True):
        stored_branch.moves = [
            join_stored([store_move(move, numbers) for move in joint])
            for joint in branch.moves[branch.fork :]
        ]
    return saved


def store_without_moves(history: History, numbers: ControllerNumbers) -> stored.StoredRecording:
    """`numbers` must have met the controller of every move."""
    branches = history.branches
    stored_branches = [_store_branch(history, branch, numbers) for branch in branches]
    return stored.StoredRecording(
        format="tickscope-recording",
        version=stored.VERSION,
        game=stored.StoredText(name=history.game.name, text=history.game.source.text),
        level=stored.StoredText(name=PurePath(history.level.name).name, text=history.level.text),
        seed=history.seed,
        max_ticks=history.game.max_ticks,
        players=[store_controller(controller) for controller in numbers.controllers],
        branches=stored_branches,
        branch=branches.index(history.branch),
        seat=history.seat,
        bookmarks=[
            stored.StoredBookmark(
                branch=branches.index(each.branch), tick=each.tick, note=each.note
            )
            for each in history.bookmarks
        ],
        reviews=[store_review(kept, history) for kept in history.reviews],
    )


def store_controller(controller: Controller) -> stored.StoredController:
    return stored.StoredController(
        agent=controller.agent,
        title=controller.title,
        parameters=dict(controller.parameters),
        budget=str(controller.budget),
        source_hash=controller.source_hash,
        since=controller.since,
        preparation=store_decision(controller.preparation),
        seat=controller.seat,
    )


def _store_branch(
    history: History, branch: Branch, numbers: ControllerNumbers
) -> stored.StoredBranch:
    last = history.state_at(len(branch.moves), branch)
    first, *others = (
        stored.StoredSeat(
            player=numbers.of(controller),
            outcome=last.outcomes[seat],
            score=final_score(last.for_seat(seat)),
        )
        for seat, controller in enumerate(branch.controllers)
    )
    return stored.StoredBranch(
        parent=history.branches.index(branch.parent) if branch.parent else None,
        fork=branch.fork,
        player=first.player,
        moves=[],
        outcome=first.outcome,
        score=first.score,
        second=others[0] if others else None,
        forfeits=[
            stored.StoredForfeit(seat=each.controller.seat, kind=each.kind, reason=each.reason)
            for each in history.standing_forfeits(branch)
        ],
    )


def join_stored(moves: list[stored.StoredMove]) -> stored.StoredTick:
    """From a move for each seat."""
    first, *others = moves
    return stored.StoredTick(**vars(first), second=others[0] if others else None)


def store_move(move: Move, numbers: ControllerNumbers) -> stored.StoredMove:
    return stored.StoredMove.model_validate(
        {
            "action": move.action.name,
            "gave_up": move.gave_up,
            "player": numbers.of(move.controller),
            "decision": store_decision(move.decision),
        }
    )


def store_decision(decision: Decision | None) -> stored.StoredDecision | None:
    if decision is None:
        return None
    changes = {
        "action": None if decision.action is None else decision.action.name,
        "milliseconds": round(decision.milliseconds, 2),
        "pause": decision.pause and plain.text(decision.pause),
        "values": [asdict(value) | {"action": value.action.name} for value in decision.values],
    }
    return stored.StoredDecision.model_validate(vars(decision) | changes)


def restore_history(
    saved: stored.StoredRecording, as_class: type[AnyHistory]
) -> tuple[AnyHistory, ControllerNumbers]:
    rules = Source(f"{saved.game.name}.txt", saved.game.text)
    game = Game(saved.game.name, rules, max_ticks=saved.max_ticks)
    level = saved.level.text
    if saved.version == 1:  # Its moves were made with a generator's header as part of the grid.
        level = as_bare_grid(level, game.description.mapping)
    history = as_class(game, Source(saved.level.name, level), saved.seed)
    controllers = [restore_controller(controller) for controller in saved.players]
    history.branches.clear()
    for saved_branch in saved.branches:
        history.branches.append(_restore_branch(saved_branch, history, controllers))
    history.branch = item(history.branches, saved.branch, "branch")
    history.seat = item(list(history.seats), saved.seat, "seat")
    for bookmark in saved.bookmarks:
        branch = item(history.branches, bookmark.branch, "branch")
        tick = min(bookmark.tick, len(branch.moves))
        history.bookmarks.append(Bookmark(branch, tick, bookmark.note))
    latest = saved.reviews[-MAX_REVIEWS * history.game.players :]
    reviews = (restore_review(each, history) for each in latest)
    history.reviews = [kept for kept in reviews if kept]
    return history, ControllerNumbers(controllers)


def restore_controller(controller: stored.StoredController) -> Controller:
    return Controller(
        controller.agent,
        controller.title,
        controller.parameters,
        Limit.parse(controller.budget),
        controller.source_hash,
        controller.since,
        restore_decision(controller.preparation),
        controller.seat,
    )


def _restore_branch(
    saved: stored.StoredBranch, history: History, controllers: list[Controller]
) -> Branch:
    def controller(number: int | None, tick: int, seat: int) -> Controller | None:
        found = None if number is None else item(controllers, number, "player")
        if found and found.since > tick:
            raise DamagedError(f"player {number} plays before it has joined")
        if found and found.seat != seat:
            raise DamagedError(f"player {number} plays in a seat that is not its own")
        return found

    def by_seat(first: Item, second: Item | None) -> list[tuple[int, Item]]:
        parts = [first] if second is None else [first, second]
        if len(parts) != history.game.players:
            raise DamagedError("its moves and its game differ in the number of players")
        return list(enumerate(parts))

    parent = None if saved.parent is None else item(history.branches, saved.parent, "branch")
    moves = parent.moves[: saved.fork] if parent else []
    if len(moves) != saved.fork:
        raise DamagedError(f"a branch forks at tick {saved.fork}, which its parent does not reach")
    for tick in saved.moves:
        first: stored.StoredMove = tick
        restored = [
            restore_move(move, controller(move.player, len(moves), seat))
            for seat, move in by_seat(first, tick.second)
        ]
        moves.append(JointMove(*restored))
    first_end = stored.StoredSeat(player=saved.player, outcome=saved.outcome, score=saved.score)
    ends = by_seat(first_end, saved.second)
    playing_on = [controller(end.player, len(moves), seat) for seat, end in ends]
    branch = Branch(moves, playing_on, parent, saved.fork)
    branch.forfeits = [_restore_forfeit(each, branch) for each in saved.forfeits]

    last = history.state_at(len(moves), branch)
    for seat, end in ends:
        claimed = _result(end.outcome, end.score, len(moves))
        replayed = _result(last.outcomes[seat], final_score(last.for_seat(seat)), last.tick)
        if claimed != replayed:
            raise DamagedError(f"it claims {claimed}, but its actions give {replayed}")
    return branch


def _restore_forfeit(saved: stored.StoredForfeit, branch: Branch) -> Forfeit:
    controller = item(branch.controllers, saved.seat, "seat")
    if controller is None:
        raise DamagedError(f"seat {saved.seat} forfeits, but has no agent")
    return Forfeit(controller, len(branch.moves), saved.kind, saved.reason)


def restore_move(saved: stored.StoredMove, controller: Controller | None) -> Move:
    return Move(Action[saved.action], controller, restore_decision(saved.decision), saved.gave_up)


def restore_decision(saved: stored.StoredDecision | None) -> Decision | None:
    if saved is None:
        return None
    fields = dict(vars(saved))
    fields["action"] = None if saved.action is None else Action[saved.action]
    fields["counts"] = tuple(saved.counts)
    fields["values"] = [
        ActionValue(Action[each.action], each.value, each.visits, each.marked, each.note)
        for each in saved.values
    ]
    return Decision(**fields)


def item(items: list[Item], index: int, what: str) -> Item:
    if index >= len(items):
        raise DamagedError(f"it refers to {what} {index}, which it lacks")
    return items[index]


def _result(outcome: str | None, score: int, ticks: int) -> str:
    ending = f"a {outcome}" if outcome else "an unfinished game"
    return f"{ending} with score {score} after {ticks} ticks"
