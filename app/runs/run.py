"""A run in the debugger: its document, view and runtime, and what follows from them together."""

from dataclasses import dataclass, field

from tickscope.agents.presets import PRESETS
from tickscope.app.runs.document import RunDocument
from tickscope.app.runs.runtime import AgentFailure, RunRuntime
from tickscope.app.runs.view import Cursor, Inquiry, RunView
from tickscope.arena.driver import Decision
from tickscope.arena.evidence import plain
from tickscope.arena.history import Branch
from tickscope.arena.moves import Controller, Move
from tickscope.arena.recording import Recording
from tickscope.engine import Action, State

_LEAST_SEARCH_MILLISECONDS = 0.1


@dataclass(eq=False)
class Run:
    document: RunDocument
    view: RunView = field(default_factory=RunView)
    runtime: RunRuntime = field(default_factory=RunRuntime)

    @property
    def id(self) -> str:
        return self.document.id

    @property
    def recording(self) -> Recording:
        return self.document.recording

    @property
    def remarks(self) -> list[str]:
        runtime = self.runtime
        lasting = [*self.document.remarks, *runtime.agent_remarks, *runtime.remarks]
        return lasting + runtime.passing_remarks

    @property
    def branch(self) -> Branch:
        return self.recording.branch

    @property
    def seat(self) -> int:
        """The one in view."""
        return self.recording.seat

    @property
    def tick(self) -> int:
        return min(self.view.cursor.tick, len(self.branch.moves))

    @property
    def state(self) -> State:
        return self.recording.state_at(self.tick)

    @property
    def move(self) -> Move | None:
        return self.branch.move_at(self.tick, self.seat)

    @property
    def controller(self) -> Controller | None:
        return self.branch.controller_at(self.tick, self.seat)

    @property
    def decision(self) -> Decision | None:
        """The one in view."""
        if self.view.cursor.preparing and self.controller:
            return self.controller.preparation
        return self.move.decision if self.move else None

    @property
    def branches_in_view(self) -> list[Branch]:
        return [self.branch, self.view.rival] if self.view.rival else [self.branch]

    @property
    def is_moving(self) -> bool:
        return self.runtime.playing or self.runtime.target_tick is not None

    @property
    def is_thinking(self) -> bool:
        tick = self.view.cursor.tick
        is_awaited = any(self.awaits_decision(branch, tick) for branch in self.branches_in_view)
        return is_awaited and not self.runtime.is_cancelled

    @property
    def persons_seat(self) -> int | None:
        """That of one who plays against an agent, until the game ends."""
        controllers = self.branch.controllers
        if all(controllers) or not any(controllers) or self.recording.has_ended(self.branch):
            return None
        return controllers.index(None)

    @property
    def person(self) -> int | None:
        """The seat whose move the keys give, unless an earlier tick is being looked at."""
        is_at_last = max(self.tick, self.runtime.target_tick or 0) >= len(self.branch.moves)
        return self.persons_seat if is_at_last or self.runtime.playing else None

    @property
    def inquiry(self) -> Inquiry | None:
        """One that was asked for another seat waits until that is in view again."""
        inquiry = self.view.inquiry
        return inquiry if inquiry and inquiry.seat == self.seat else None

    @property
    def revealed_tick(self) -> int:
        """Whose decisions may be shown. Those of the tick in view would tell a person what is coming."""
        is_persons_turn = self.move is None and self.person is not None
        return self.tick - 1 if is_persons_turn and self.tick else self.tick

    @property
    def agents_pause(self) -> str:
        """A sentence, if an agent asked for one in deciding the tick in view or in preparing for it."""
        for seat, controller in enumerate(self.branch.controllers_at(self.tick)):
            move = self.branch.move_at(self.revealed_tick, seat)
            decisions = [move.decision] if move and not self.view.cursor.preparing else []
            if controller and controller.since == self.tick:
                decisions.append(controller.preparation)
            for decision in decisions:
                if decision and decision.pause is not None:
                    sentence = f"The agent asked for a pause: {decision.pause}".removesuffix(": ")
                    return plain.text(self.about(seat, sentence))
        return ""

    @property
    def stopped_by(self) -> str:
        return self.view.stopped_by or ("" if self.is_moving else self.agents_pause)

    @property
    def followed(self) -> list[str]:
        """The variables that a pin or a breakpoint needs."""
        tested = [each.variable for each in self.document.breaks if each.variable]
        return list(dict.fromkeys([*self.document.pins, *tested]))

    def about(self, seat: int, sentence: str) -> str:
        """With the player's name before it, if there is more than one."""
        return f"Player {seat}: {sentence}" if self.recording.game.players > 1 else sentence

    def may_read(self, controller: Controller | None) -> bool:
        """Its variables and source. The host's own agent may be a model solution, or hold a password."""
        if controller is None:
            return False
        return controller.agent in PRESETS or not self.runtime.is_guests

    def has_preparation(self, tick: int) -> bool:
        """Whether one stands on the timeline before this tick. One with no search does not."""
        controller = self.branch.controller_at(tick, self.seat)
        if controller is None or controller.preparation is None or controller.since != tick:
            return False
        preparation = controller.preparation
        if preparation.calls or controller.agent in PRESETS:
            return preparation.calls > 0
        return (
            preparation.milliseconds >= _LEAST_SEARCH_MILLISECONDS
        )  # It may have a map of its own.

    def failure_on(self, branch: Branch) -> AgentFailure | None:
        failure = self.runtime.failures.get(branch)
        is_current = (
            failure
            and failure.controller in self.yet_to_decide(branch)
            and failure.tick == len(branch.moves)
        )
        return failure if is_current else None

    def awaits_decision(self, branch: Branch, tick: int) -> bool:
        """Whether a branch has yet to decide at `tick`, and can."""
        if tick < len(branch.moves) or not self.yet_to_decide(branch) or self.failure_on(branch):
            return False
        return not self.runtime.over_quota and not self.recording.has_ended(branch)

    def pending_move(self, branch: Branch, seat: int) -> Move | None:
        """What a seat has decided for the tick after a branch's last, while the other has not."""
        pending = self.runtime.pending.get((branch, seat))
        if pending is None or pending.after != branch.moves[-1:]:
            return None
        return pending.move if pending.move.controller is branch.controllers[seat] else None

    def known_moves(self, tick: int) -> list[Move | None]:
        """By seat, at a tick of the branch in view, whether played or pending."""
        branch, seats = self.branch, self.recording.seats
        return [branch.move_at(tick, seat) or self.pending_move(branch, seat) for seat in seats]

    def yet_to_decide(self, branch: Branch) -> list[Controller]:
        """One that has forfeited here comes first, so that no trouble of the other's hides that."""
        forfeited = [each.controller for each in self.recording.standing_forfeits(branch)]
        agents = sorted(filter(None, branch.controllers), key=lambda each: each not in forfeited)
        return [each for each in agents if not self.pending_move(branch, each.seat)]

    def advice_at(self, tick: int) -> Decision | None:
        adviser = self.view.adviser
        if adviser is None or not adviser.controller.since <= tick < len(adviser.shadow.moves):
            return None
        pairs = zip(adviser.shadow.moves[:tick], self.branch.moves, strict=False)
        is_same_game = all(theirs.actions == ours.actions for theirs, ours in pairs)
        return (
            adviser.shadow.moves[tick][adviser.controller.seat].decision if is_same_game else None
        )

    def go_to(self, tick: int, *, preparing: bool = False) -> None:
        self.view.cursor = Cursor(tick, preparing)
        self.runtime.is_cancelled = False
        self.view.stopped_by = ""

    def view_from(self, seat: int) -> None:
        """The adviser comes along, unless a breakpoint needs it where it is."""
        if seat == self.seat:
            return
        self.recording.sit_at(seat)
        view, adviser = self.view, self.view.adviser
        view.cursor = Cursor(view.cursor.tick)
        if adviser and not any(each.kind == "disagreement" for each in self.document.breaks):
            view.adviser = adviser.afresh(self.branch, self.tick, seat)

    def switch_to(self, branch: Branch) -> None:
        if branch is self.view.rival:
            self.view.rival = self.branch
        self.recording.branch = branch

    def forget_unread_variables(self) -> None:
        """An agent that was missing or at fault may be mended, so those are worth another try."""
        for move in self.recording.all_moves():
            if move.decision:
                read = move.decision.variables.items()
                move.decision.variables = {name: each for name, each in read if each is not None}

    def stop(self) -> None:
        self.runtime.playing = False
        self.runtime.target_tick = None
        self.runtime.pressed = Action.NIL

    def changed(self) -> None:
        for listener in self.runtime.listeners:
            listener()
