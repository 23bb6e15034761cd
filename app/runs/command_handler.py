"""A command records the request in the run and returns. The scheduler does the work afterwards."""

from dataclasses import replace

from tickscope.agents.presets import PRESETS
from tickscope.app.protocol import commands
from tickscope.app.roster import Roster
from tickscope.app.runs.breaks import why_impossible
from tickscope.app.runs.joining import add_persons_move, force, fork_for, put_in
from tickscope.app.runs.reloading import decide_again
from tickscope.app.runs.run import Run
from tickscope.app.runs.view import Adviser, Inquiry
from tickscope.arena.evidence.looking import without_found
from tickscope.arena.evidence.watchers import Moment
from tickscope.arena.history import Bookmark, Branch
from tickscope.arena.loading import new_controller
from tickscope.arena.moves import Controller
from tickscope.engine import InputError, Outcome

MAX_BOOKMARKS = 200
MAX_PINS = 12
NO_AGENT = "A person plays against an agent, so one seat must keep its agent."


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


def player_for(
    choice: commands.AgentChoice, roster: Roster, since: int, seat: int
) -> Controller | None:
    """A person has no controller."""
    return None if choice.agent == commands.PERSON else controller_for(choice, roster, since, seat)


def _choice_of(controller: Controller) -> commands.AgentChoice:
    parameters, budget = dict(controller.parameters), str(controller.budget)
    return commands.AgentChoice(controller.agent, parameters, budget)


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
        """Back to tick 0, for a game that those who play the tick in view play throughout."""
        run, players = self.run, self.run.branch.controllers_at(self.run.tick)
        run.stop()
        run.go_to(0)
        fresh = {
            seat: each and controller_for(_choice_of(each), self.roster, 0, seat)
            for seat, each in enumerate(players)
            if each is None or each.agent in self.roster.agents
        }
        is_played = run.branch.is_one_agents_play and all(
            self._is_same(run.branch.controller_at(0, seat), each) for seat, each in fresh.items()
        )
        if not any(players):
            run.switch_to(run.recording.branches[0])
        elif any(fresh.values()) and not is_played:
            put_in(run, 0, fresh)

    def seat(self, command: commands.ViewSeat) -> None:
        self.run.view_from(command.seat)

    def inside(self, command: commands.GoInside) -> None:
        run = self.run
        run.stop()
        run.runtime.is_cancelled = False
        moment = None if command.step is None else Moment(command.step, command.phase)
        tick = run.revealed_tick if moment and run.decision is None else run.view.cursor.tick
        run.view.cursor = replace(run.view.cursor, tick=tick, moment=moment)

    def unfold(self, command: commands.Unfold) -> None:
        self.run.runtime.is_cancelled = False
        self.run.view.cursor = replace(self.run.view.cursor, focus=command.path)

    def swap(self, command: commands.Swap) -> None:
        run, seat = self.run, self._seat(command.seat)
        players = run.branch.controllers_at(run.tick)
        before = players[seat]
        after = players[seat] = player_for(command.controller, self.roster, run.tick, seat)
        agent = next(filter(None, players), None)
        if agent is None:
            raise InputError(NO_AGENT)
        if self._is_same(before, after):
            return
        put_in(run, run.tick, {seat: after})
        if after is None:  # A person has no search to show.
            run.stop()
            run.view_from(agent.seat)
        is_set_anew = before and after and after.agent == before.agent
        if is_set_anew and run.tick and command.controller.agent not in PRESETS:
            run.runtime.passing_remarks.append(
                "With its new settings the agent starts afresh here, and remembers no earlier tick."
            )

    def force(self, command: commands.Force) -> None:
        run, seat = self.run, self._seat(command.seat)
        run.stop()
        force(run, seat, command.actions)
        for other, controller in enumerate(run.branch.controllers):
            if run.is_moving and controller is None and not run.pending_move(run.branch, other):
                run.runtime.passing_remarks.append(
                    f"Player {seat}'s move waits for that of player {other}, who has no agent."
                )

    def press(self, command: commands.Press) -> None:
        run, seat = self.run, self.run.person
        if seat is None:  # The game has ended while the key was on its way.
            return
        if run.runtime.playing:
            run.runtime.pressed = command.action
        else:
            run.go_to(run.tick)
            run.runtime.target_tick = add_persons_move(run, seat, command.action)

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
        if self.run.inquiry:
            self.run.inquiry.is_open = False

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
        advised = run.seat if command.controller else None
        run.document.breaks = [
            each
            for each in run.document.breaks
            if each.kind != "disagreement" or each.seat == advised
        ]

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
                run.view.rival = fork_for(run, tick, controller)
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
        into = command.into
        run.view.inquiry = Inquiry(into, run.branch, run.tick, run.seat) if into else None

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

    def _is_same(self, current: Controller | None, wanted: Controller | None) -> bool:
        if current is None or wanted is None:
            return current is wanted
        is_set_alike = (current.spec, current.budget) == (wanted.spec, wanted.budget)
        return is_set_alike and not self.roster.has_changed(current)

    def _seat(self, named: int | None) -> int:
        return self.run.seat if named is None else self.run.recording.checked_seat(named)

    def _branch(self, number: int) -> Branch:
        if number >= len(self.run.recording.branches):
            raise InputError(f"The run has no branch {number}.")
        return self.run.recording.branches[number]
