"""An agent that plays one seat in the caller's own process, while the caller steps the game."""

from copy import deepcopy
from typing import NamedTuple

from tickscope.agents import Agent, Limit
from tickscope.agents.budget import Counts
from tickscope.arena.driver import Driver
from tickscope.arena.global_rngs import libraries_undisturbed
from tickscope.arena.loading import describe_instance, load
from tickscope.arena.seeds import agent_seed
from tickscope.arena.specs import AgentSpec
from tickscope.engine import Action, InputError, State


class _PastDecision(NamedTuple):
    state: State
    counts: Counts
    preparing: bool = False


class LocalOpponent:
    """Each game gets a fresh copy of the agent. The caller's global generators are left as they were."""

    def __init__(self, agent: str | Agent, budget: str | Limit | None, seat: int) -> None:
        with libraries_undisturbed():
            self._agent = _built_in(agent) if isinstance(agent, str) else agent
            if isinstance(self._agent, type):
                self._agent = self._agent()
        info, _ = describe_instance(self._agent)
        self._budget = Limit.parse(info.budget if budget is None else budget)
        self.seat = seat
        self.new_game(1)

    def new_game(self, seed: int) -> None:
        self._seed = agent_seed(seed, self.seat)
        self._driver: Driver | None = None
        self._past: list[_PastDecision] = []  # Its moves only if it remembers.

    def act(self, state: State) -> Action:
        """`state` may be seen from either seat."""
        own = state.for_seat(self.seat)
        with libraries_undisturbed():
            driver = self._driver = self._driver or self._caught_up(own)
            decision = driver.decide(own, self._budget)
        if getattr(self._agent, "remembers", True):
            self._past.append(_PastDecision(own, decision.counts))
        return decision.action or Action.NIL

    def __getstate__(self) -> dict[str, object]:
        """A driver cannot be pickled, so a copy takes its own agent through the game so far."""
        return vars(self) | {"_driver": None}

    def _caught_up(self, state: State) -> Driver:
        driver = Driver(deepcopy(self._agent), self._seed)
        if not self._past:
            preparation = driver.decide(state, self._budget, preparing=True)
            self._past.append(_PastDecision(state, preparation.counts, preparing=True))
            return driver
        for earlier, counts, preparing in self._past:
            driver.decide(earlier, self._budget, counts=counts, preparing=preparing)
        driver.has_moved = True
        return driver


def _built_in(text: str) -> Agent:
    spec = AgentSpec.parse(text)
    if spec.file:  # Loading one changes the process's modules and its path.
        raise InputError(
            f"An opponent is a built-in agent's name or an object. Import it from {spec.file.name}."
        )
    agent: Agent = load(spec).new_driver(dict(spec.parameters), seed=1).agent
    return agent
