"""An agent's whole game in this process, for `play` or an experiment, and measuring it."""

import sys
from collections.abc import Callable
from dataclasses import replace
from functools import partial

from tickscope.arena.failures import AgentError, SourceChanged
from tickscope.arena.game_loop import LocalSeat, Turn, play_turns
from tickscope.arena.host import GameEvent, GameRequest, Printed
from tickscope.arena.loading import load, new_controller
from tickscope.arena.measuring import process_memory
from tickscope.arena.measuring.counting import PlayedTurn, count_nodes, is_worth_replaying
from tickscope.arena.measuring.measures import Measures
from tickscope.arena.measuring.meter import Meter
from tickscope.arena.workers.agent_cache import keeper_for
from tickscope.engine import Action, State

MAX_PRINTS = 1_000_000  # Characters a game.


def play_game(
    request: GameRequest, on_event: Callable[[GameEvent], None], take_output: Callable[[], str]
) -> None:
    """As `AgentHost.play`. `take_output` gives what the agent has printed since it was last called."""
    state = request.start.first_state()
    seat = ReportingSeat(request, on_event, take_output)
    for _, turn in play_turns([seat], state):
        seat.report(turn, is_last=state.outcome is not None)
    seat.measure(state)
    seat.count_nodes()


class ReportingSeat:
    """The agent of a request, which reports its controller, turns, prints and measures."""

    def __init__(
        self,
        request: GameRequest,
        on_event: Callable[[GameEvent], None],
        take_output: Callable[[], str],
    ) -> None:
        self._request, self._on_event = request, on_event
        start, spec = request.start, request.spec
        sys.path += [folder for folder in request.module_folders if folder not in sys.path]
        self._first = start.first_state()
        may_count = bool(request.measure and request.count_nodes and spec.file)
        keeper = (
            keeper_for(spec) if may_count else None
        )  # It must see the process without the agent.
        if request.measure:
            process_memory.baseline()  # What it makes on import is the agent's too.

        loaded = load(spec)
        if request.source_hash not in (None, loaded.info.source_hash):
            raise AgentError(SourceChanged("The agent's code has changed."))
        self._parameters = loaded.info.changed(spec.parameters)
        controller = new_controller(loaded.info, self._parameters, request.budget, seat=start.seat)
        on_event(controller)

        driver = loaded.new_driver(self._parameters, start.agent_seed)
        self._seat = LocalSeat(driver, controller.budget, request.rules, request.explain)
        self._meter = Meter(driver) if request.measure else None
        self._measures: Measures | None = None
        self._prints = _Prints(take_output, on_event if request.keep_prints else lambda _: None)
        self._keeper = keeper if keeper and is_worth_replaying(loaded) else None  # For a replay.
        self._turns: list[PlayedTurn] = []
        self._actions: list[tuple[Action, ...]] = []  # Every player's, by tick.

    def take_turn(self, state: State, *, preparing: bool) -> Turn:
        self._note_actions(state)
        return self._seat.take_turn(state, preparing=preparing)

    def finish(self, state: State) -> None:
        self._note_actions(state)
        self._seat.finish(state)

    def report(self, turn: Turn, *, is_last: bool = False) -> None:
        self._on_event(turn)
        self._prints.report(is_last=is_last)
        if self._meter:
            self._meter.add(turn)
        if self._keeper:
            self._turns.append(PlayedTurn.of(turn))

    def measure(self, end: State) -> None:
        self._measures = self._meter.finish(end) if self._meter else None
        self._prints.finish()
        if self._measures:
            self._on_event(self._measures)

    def count_nodes(self) -> None:
        """In a replay, if the agent has not counted them itself. It can play no further."""
        measures, request, budget = self._measures, self._request, self._seat.budget
        if not (self._keeper and measures and measures.counted_by is None):
            return
        del self._seat, self._meter
        seed = request.start.agent_seed
        again = partial(self._keeper.new_driver, request.spec, self._parameters, seed)
        show_life = partial(
            self._on_event, measures
        )  # A worker that reports nothing counts as hung.
        if counts := count_nodes(again, self._first, budget, self._turns, show_life, self._actions):
            self._on_event(replace(measures, **counts._asdict(), counted_by="probe"))

    def _note_actions(self, state: State) -> None:
        if self._keeper and state.tick > len(self._actions):
            self._actions.append(state.last_actions)


class _Prints:
    def __init__(self, take_output: Callable[[], str], on_event: Callable[[Printed], None]) -> None:
        self._take_output = take_output
        self._on_event = on_event
        self._room = MAX_PRINTS
        self._cut = ""  # The latest turn's, which may prove to have been the last.

    def report(self, *, is_last: bool) -> None:
        """The last prints are kept in any case, since that is where agents sum up."""
        text = self._take_output()
        self._cut = text if self._room <= 0 and not is_last else ""
        if text and (self._room > 0 or is_last):
            self._room -= len(text)
            if self._room <= 0 and not is_last:
                text += f"\n… cut at the limit of {MAX_PRINTS:,} characters a game\n"
            self._on_event(Printed(text))

    def finish(self) -> None:
        if self._cut:
            self._on_event(Printed(self._cut))
        self.report(is_last=True)
