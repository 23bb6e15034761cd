"""Running a plain Python agent in this process, to compare what is found with what it says it held.

watched = watch(AGENTS / "grid_astar.py", "crypt", tick=2)
watched.reported                  # The last line of JSON that it printed in that decision.
watched.light, watched.thorough   # Evidence, as in play and as in a replay.
watched.at(5)                     # Evidence after five steps.
watched.reading("thorough")       # What the finders are given.
"""

import io
import json
import sys
from contextlib import redirect_stdout
from functools import cached_property
from pathlib import Path

from tickscope import load_game
from tickscope.agents import Limit
from tickscope.arena.driver import Driver
from tickscope.arena.evidence.inspection import complete, inspect_moment, inspect_whole
from tickscope.arena.evidence.looking import Looking
from tickscope.arena.evidence.replay import Replay
from tickscope.arena.evidence.showing import Depth
from tickscope.arena.evidence.summary import conclude
from tickscope.arena.evidence.watchers import Moment
from tickscope.arena.global_rngs import libraries_undisturbed, seed_libraries
from tickscope.arena.loading import load, load_file
from tickscope.arena.specs import AgentSpec

AGENTS = Path(__file__).parents[1] / "finding" / "agents"
EVERYTHING = Depth(nodes=20_000, rows=20_000, always_tried=False)


class Watched:
    """One decision. Each look at it plays a new agent up to there."""

    def __init__(self, agent, game, tick, level, budget, seed, corrections, depth):
        self._agent = agent
        self._spec = (
            AgentSpec(agent.__name__, file=Path(agent.act.__code__.co_filename))
            if isinstance(agent, type)
            else AgentSpec.parse(str(agent), AGENTS)
        )
        self._game = load_game(game) if isinstance(game, str | Path) else game
        self._tick, self._level, self._seed = tick, level, seed
        self._budget = Limit.parse(budget)
        self._corrections, self._depth = corrections or {}, depth

    @cached_property
    def _played(self):
        driver, state = self._before()
        probe = driver.new_probe("light")
        with redirect_stdout(io.StringIO()) as output, libraries_undisturbed():
            decision = self._decide(driver, state, record=True, probe=probe)
        summary = conclude(decision, driver, state, self._depth)
        summary.add_found(Looking(self._spec, probe, self._corrections), decision.action)
        return decision, summary.evidence, output.getvalue(), state

    @property
    def decision(self):
        return self._played[0]

    @property
    def light(self):
        return self._played[1]

    @property
    def reports(self):
        """Every line of JSON that it printed in the decision."""
        return [json.loads(line) for line in self._played[2].splitlines() if line.startswith("{")]

    @property
    def reported(self):
        return self.reports[-1]

    @property
    def state(self):
        return self._played[3]

    @cached_property
    def inspection(self):
        return self._inspect(with_progress=False)

    @cached_property
    def progress(self):
        return self._inspect(with_progress=True).evidence.progress

    def _inspect(self, *, with_progress):
        with redirect_stdout(io.StringIO()), libraries_undisturbed():
            inspection = inspect_whole(self._replay())
            complete(inspection, self._replay, with_progress=with_progress)
        assert inspection.repeated
        return inspection

    @property
    def thorough(self):
        return self.inspection.evidence

    def at(self, step):
        survey = self.inspection.survey
        with redirect_stdout(io.StringIO()), libraries_undisturbed():
            return inspect_moment(self._replay(), Moment(step, None), survey).evidence

    def reading(self, attention="thorough"):
        driver, state = self._before()
        probe = driver.new_probe(attention)
        with redirect_stdout(io.StringIO()), libraries_undisturbed():
            self._decide(driver, state, record=True, probe=probe)
        return probe.read()

    def _replay(self):
        recorded = self.decision
        driver, state = self._before()
        return Replay(
            self._spec,
            driver,
            state,
            self._budget,
            recorded,
            self._depth,
            self._corrections,
            "thorough",
        )

    def _decide(self, driver, state, **options):
        return driver.decide(state, self._budget, preparing=self._tick == "prepare", **options)

    def _before(self):
        state = self._game.start(self._level, self._seed)
        with redirect_stdout(io.StringIO()), libraries_undisturbed():
            driver = self._new_driver()
            if self._tick != "prepare":
                driver.decide(state, self._budget, preparing=True)
                for _ in range(self._tick):
                    state.advance(driver.decide(state, self._budget).action)
        assert state.outcome is None, "the game has ended before that tick"
        return driver, state

    def _new_driver(self):
        if isinstance(self._agent, type):
            seed_libraries(self._seed)
            return Driver(self._agent(), self._seed)
        load_file.cache_clear()  # Its module's variables begin anew.
        path = list(sys.path)
        try:
            driver = load(self._spec).new_driver({}, self._seed)
            driver.new_probe("none")  # A Java agent's classes then load with their hooks.
            return driver
        finally:
            sys.path[:] = path


def watch(
    agent,
    game="crypt",
    *,
    tick=0,
    level=0,
    budget="1000calls",
    seed=1,
    corrections=None,
    depth=EVERYTHING,
):
    """`agent` is a class, or a spec such as "mcts.py:Plain" from AGENTS. `tick` may be "prepare"."""
    return Watched(agent, game, tick, level, budget, seed, corrections, depth)
