"""A command records the request in the run and returns. The scheduler does the work afterwards."""

from dataclasses import replace

from tickscope.agents.presets import PRESETS
from tickscope.app.protocol import commands
from tickscope.app.roster import Roster
from tickscope.app.runs.breaks import why_impossible
from tickscope.app.runs.reloading import decide_again
from tickscope.app.runs.run import Run
from tickscope.app.runs.view import Adviser, Inquiry
from tickscope.arena.evidence.looking import without_found
from tickscope.arena.evidence.watchers import Moment
from tickscope.arena.history import Bookmark, Branch, Controller, JointMove, Move
from tickscope.arena.loading import new_controller
from tickscope.engine import Action, InputError, Outcome

MAX_BOOKMARKS = 200
MAX_PINS = 12


def steer(run: Run, command: commands.Steering, roster: Roster) -> None:
    run.runtime.passing_remarks.clear()
    CommandHandler(run, roster).handle(command)
    run.runtime.wake.set()
    run.changed()


def controller_for(
    choice: commands.AgentChoice, roster: Roster, since: int, seat: int = 0
) -> Controller:
    info = roster.find(choice.agent)
    return new_controller(info, info.changed(choice.parameters), choice.budget, since, seat)


class CommandHandler:
    """A method for each command, named after its tag."""

    def __init__(self, run: Run, roster: Roster) -> None:
        self.run = run
        self.roster = roster

    def handle(self, command: commands.Steering) -> None:
        getattr(self, str(command.__struct_config__.tag))(command)

    def play(self, command: commands.Play) -> None:
        self.run.go_to(self.run.view.cursor.tick)
        self.run.runtime.playing = True
        self.run.runtime.hurries = command.hurry

    def pause(self, _: commands.Pause) -> None:
        self.run.stop()

    def speed(self, command: commands.SetSpeed) -> None:
        self.run.view.speed = command.ticks_a_second

    def step(self, command: commands.StepTicks) -> None:
        run, cursor = self.run, self.run.view.cursor
        start = run.runtime.target_tick or cursor.tick  # Earlier steps may still be under way.
        is_after_preparation = start == run.tick and run.has_preparation(start)
        run.stop()
        if command.by == 1 and cursor.preparing:
            run.go_to(cursor.tick)
        elif command.by == -1 and not cursor.preparing and is_after_preparation:
            run.go_to(run.tick, preparing=True)
        elif start + command.by >= 0 or not cursor.preparing:
            self._head_for(max(0, start + command.by))

    def seek(self, command: commands.Seek) -> None:
        run = self.run
        run.stop()
        if command.branch is not None:
            run.switch_to(self._branch(command.branch))
        self._head_for(command.tick)
        if command.preparing and run.runtime.target_tick is None and run.has_preparation(run.tick):
            run.go_to(run.tick, preparing=True)

    def restart(self, _: commands.Restart) -> None:
        """Back to tick 0, for a game that the agent in view plays alone."""
        run, controller = self.run, self.run.controller
        run.stop()
        run.go_to(0)
        if controller and controller.agent in self.roster.agents:
            choice = commands.AgentChoice(
                agent=controller.agent,
                parameters=dict(controller.parameters),
                budget=str(controller.budget),
            )
            fresh = controller_for(choice, self.roster, 0, run.seat)
            self._put_in(fresh, even_if_same=not run.branch.is_one_agents_play)
        elif controller is None:
            run.switch_to(run.recording.branches[0])

    def inside(self, command: commands.GoInside) -> None:
        self.run.stop()
        self.run.runtime.is_cancelled = False
        moment = None if command.step is None else Moment(command.step, command.phase)
        self.run.view.cursor = replace(self.run.view.cursor, moment=moment)

    def unfold(self, command: commands.Unfold) -> None:
        self.run.runtime.is_cancelled = False
        self.run.view.cursor = replace(self.run.view.cursor, focus=command.path)

    def swap(self, command: commands.Swap) -> None:
        run, before = self.run, self.run.controller
        self._put_in(controller_for(command.controller, self.roster, run.tick, run.seat))
        after = run.controller
        is_set_anew = before and after and after is not before and after.agent == before.agent
        if is_set_anew and run.tick and command.controller.agent not in PRESETS:
            run.runtime.passing_remarks.append(
                "With its new settings the agent starts afresh here, and remembers no earlier tick."
            )

    def force(self, command: commands.Force) -> None:
        self.run.stop()
        for action in command.actions:
            if self.run.state.outcome is None:
                self._force(action)

    def retry(self, _: commands.Retry) -> None:
        run = self.run
        run.runtime.failures.clear()
        run.runtime.is_cancelled = False
        run.runtime.detail = None
        for browser in run.runtime.browsers:
            browser.told = None
        if run.view.adviser:
            run.view.adviser.failure = None

    def renew(self, _: commands.Renew) -> None:
        decide_again(self.run, self.roster)

    def cancel(self, _: commands.Cancel) -> None:
        self.run.stop()
        self.run.runtime.is_cancelled = True
        if self.run.view.inquiry:
            self.run.view.inquiry.is_open = False

    def breaks(self, command: commands.SetBreaks) -> None:
        for condition in command.conditions:
            if reason := why_impossible(condition, self.run):
                raise InputError(reason)
        self.run.document.breaks = command.conditions

    def pins(self, command: commands.SetPins) -> None:
        if len(command.names) > MAX_PINS:
            raise InputError(f"A run has a limit of {MAX_PINS} pinned variables. Unpin one first.")
        self.run.runtime.is_cancelled = False
        self.run.document.pins = list(dict.fromkeys(filter(None, command.names)))

    def consult(self, command: commands.Consult) -> None:
        run = self.run
        run.runtime.is_cancelled = False
        if command.controller:
            controller = controller_for(command.controller, self.roster, run.tick, run.seat)
            run.view.adviser = Adviser.joining(run.branch, controller)
        else:
            run.view.adviser = None
            breaks = run.document.breaks
            run.document.breaks = [each for each in breaks if each.kind != "disagreement"]

    def compare(self, command: commands.Compare) -> None:
        run, tick = self.run, self.run.tick
        if isinstance(command.rival, commands.AgentChoice):
            if run.state.outcome:  # Nothing is left to play from here.
                tick = 0
            controller, rival = (
                controller_for(command.rival, self.roster, tick, run.seat),
                run.view.rival,
            )
            forks_here = rival and (rival.parent, rival.fork) == (run.branch, tick)
            if not (
                rival
                and forks_here
                and self._is_same(rival.controller_at(tick, run.seat), controller)
            ):
                run.view.rival = run.recording.fork(run.branch, tick, controller)
        else:
            rival = None if command.rival is None else self._branch(command.rival)
            run.view.rival = None if rival is run.branch else rival
        run.go_to(tick)

    def inquire(self, command: commands.Inquire) -> None:
        run = self.run
        run.stop()
        run.runtime.is_cancelled = False
        if command.into == "rescue" and run.recording.outcome is not Outcome.LOSS:
            raise InputError("This branch has not been lost.")
        if command.into == "rescue" and run.recording.gave_up:
            raise InputError("The player gave up. To play on, force a move at that tick.")
        if command.into == "luck" and not (run.move and run.move.decision):
            raise InputError("No agent has made a decision at this tick.")
        run.view.inquiry = Inquiry(command.into, run.branch, run.tick) if command.into else None

    def correct(self, command: commands.Correct) -> None:
        run = self.run
        info = run.controller and self.roster.agent_of(run.controller)
        if not info:
            raise InputError("There is no agent here to correct.")
        run.runtime.forget_looks()
        run.view.cursor = replace(run.view.cursor, moment=None)  # Its steps may be others now.
        run.runtime.corrections.correct(info, command.role, command.choice)
        for move in run.recording.all_moves():
            if move.decision and move.controller and move.controller.agent == info.id:
                move.decision.evidence = without_found(move.decision.evidence)

    def bookmark(self, command: commands.SetBookmark) -> None:
        run, bookmarks = self.run, self.run.recording.bookmarks
        here = run.branch.moves[: run.tick]
        others = [each for each in bookmarks if each.branch.moves[: each.tick] != here]
        if command.note is not None:
            if len(others) >= MAX_BOOKMARKS:
                raise InputError(f"A run has a limit of {MAX_BOOKMARKS} bookmarks.")
            others.append(Bookmark(run.branch, run.tick, command.note))
        bookmarks[:] = others

    def _head_for(self, tick: int) -> None:
        """Go as far as has been played at once, and have the rest played."""
        run = self.run
        reach = max(len(branch.moves) for branch in run.branches_in_view)
        run.go_to(min(tick, reach))
        run.runtime.target_tick = tick if tick > reach else None

    def _is_same(self, current: Controller | None, wanted: Controller) -> bool:
        if current is None or self.roster.has_changed(current):
            return False
        return (current.spec, current.budget) == (wanted.spec, wanted.budget)

    def _put_in(self, controller: Controller, *, even_if_same: bool = False) -> None:
        run = self.run
        if self._is_same(run.controller, controller) and not even_if_same:
            return
        run.recording.branch = run.recording.make_way(run.branch, run.tick, controller)
        run.go_to(run.tick)

    def _force(self, action: Action) -> None:
        run, tick, move = self.run, self.run.tick, self.run.move
        forced = Move(action, run.controller, move.decision if move else None)
        if move is None or not move.plays_as(forced):
            joint = JointMove(*map(self._move_of, run.recording.seats)).with_move(run.seat, forced)
            # This raises, before anything is changed, if the game outgrows a limit.
            joint.apply_to(run.state)
            twin = self._branch_that_played(joint, tick)
            if twin is None:
                twin = run.recording.make_way(run.branch, tick, forced.controller)
                twin.moves.append(joint)
            run.switch_to(twin)
        run.go_to(tick + 1)

    def _move_of(self, seat: int) -> Move:
        """At the tick in view. A seat that has not decided yet stands still."""
        run = self.run
        known = run.branch.move_at(run.tick, seat) or run.pending_move(run.branch, seat)
        return known or Move(Action.NIL, run.branch.controllers[seat])

    def _branch_that_played(self, wanted: JointMove, tick: int) -> Branch | None:
        run = self.run
        for branch in run.recording.branches:
            if len(branch.moves) > tick and branch.moves[:tick] == run.branch.moves[:tick]:
                is_by_same = branch.controllers_at(tick) == [move.controller for move in wanted]
                if is_by_same and branch.moves[tick].plays_as(wanted):
                    return branch
        return None

    def _branch(self, number: int) -> Branch:
        if number >= len(self.run.recording.branches):
            raise InputError(f"The run has no branch {number}.")
        return self.run.recording.branches[number]
