"""Playing a whole game in this process, for `play` or an experiment, and measuring it."""

from collections.abc import Callable
from functools import partial

from tickscope.arena.failures import AgentError, SourceChanged
from tickscope.arena.game_loop import play_turns
from tickscope.arena.host import GameEvent, GameRequest, Printed, compiled_game
from tickscope.arena.loading import load, new_controller
from tickscope.arena.measuring import process_memory
from tickscope.arena.measuring.counting import PlayedTurn, count_nodes, is_worth_replaying
from tickscope.arena.measuring.meter import Meter
from tickscope.arena.workers.agent_cache import keeper_for

MAX_PRINTS = 1_000_000  # Characters a game.


def play_game(
    request: GameRequest, on_event: Callable[[GameEvent], None], take_output: Callable[[], str]
) -> None:
    """As `AgentHost.play`. `take_output` gives what the agent has printed since it was last called."""
    start, spec = request.start, request.spec
    game = compiled_game(start.rules, start.max_ticks)
    state = game.start(start.level, start.seed)
    may_count = bool(request.measure and request.count_nodes and spec.file)
    keeper = keeper_for(spec) if may_count else None  # It must see the process without the agent.
    if request.measure:
        process_memory.baseline()  # What it makes on import is the agent's too.

    loaded = load(spec)
    if request.source_hash not in (None, loaded.info.source_hash):
        raise AgentError(SourceChanged("The agent's code has changed."))
    parameters = loaded.info.changed(spec.parameters)
    controller = new_controller(loaded.info, parameters, request.budget)
    on_event(controller)

    driver = loaded.new_driver(parameters, start.seed)
    meter = Meter(driver) if request.measure else None
    prints = _Prints(take_output, on_event if request.keep_prints else lambda _: None)
    is_replayed = may_count and is_worth_replaying(loaded)
    turns: list[PlayedTurn] = []
    for turn in play_turns(
        driver, state, controller.budget, request.rules, explain=request.explain
    ):
        on_event(turn)
        prints.report(is_last=state.outcome is not None)
        if meter:
            meter.add(turn)
        if is_replayed:
            turns.append(PlayedTurn.of(turn))
    measures = meter.finish(state) if meter else None
    prints.report(is_last=True)
    if measures is None:
        return
    on_event(measures)

    if keeper and is_replayed and measures.counted_by is None:
        del driver, meter
        again = partial(keeper.new_driver, spec, parameters, start.seed)
        show_life = partial(on_event, measures)  # A worker that reports nothing counts as hung.
        first = game.start(start.level, start.seed)
        if counts := count_nodes(again, first, controller.budget, turns, show_life):
            on_event(measures.model_copy(update=counts._asdict() | {"counted_by": "probe"}))


class _Prints:
    def __init__(self, take_output: Callable[[], str], on_event: Callable[[Printed], None]) -> None:
        self._take_output = take_output
        self._on_event = on_event
        self._room = MAX_PRINTS

    def report(self, *, is_last: bool) -> None:
        """The last prints are kept in any case, since that is where agents sum up."""
        text = self._take_output()
        if text and (self._room > 0 or is_last):
            self._room -= len(text)
            if self._room <= 0 and not is_last:
                text += f"\n… cut at the limit of {MAX_PRINTS:,} characters a game\n"
            self._on_event(Printed(text))
