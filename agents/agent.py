"""What an agent is."""

from collections.abc import Iterable
from random import Random
from typing import Any, ClassVar

from tickscope.agents.budget import Budget
from tickscope.agents.parameters import check_parameters, collect_parameters
from tickscope.agents.views import View
from tickscope.engine import Action, State


class Agent:
    """Plays a game. `act` is all that a subclass must have.

    Class attributes with a type and a default are its parameters; `parameter` adds a range and help.
    """

    rng: Random = Random(0)
    """Seeded anew for each decision, so that a run repeats."""

    default_budget: ClassVar[str] = "10000calls"

    pseudocode: ClassVar[dict[str, str]] = {}
    """For each name that it gives to `budget.mark`, the line to light up while stepping."""

    def __init_subclass__(cls) -> None:
        collect_parameters(cls)

    def __init__(self, **parameters: Any) -> None:
        vars(self).update(check_parameters(type(self), parameters))

    @property
    def remembers(self) -> bool:
        """False promises that no `act` depends on an earlier one, which makes time travel instant."""
        return True

    def prepare(self, state: State, budget: Budget) -> None:
        """Get ready, at the start or on being swapped in. By default it has 25 ticks' budget."""

    def act(self, state: State, budget: Budget) -> Action:
        """Choose an action. `state` is the agent's own copy."""
        raise NotImplementedError(f"{type(self).__name__} needs an act(self, state, budget) method")

    def explain(self) -> View | Iterable[View] | None:
        """Show the evidence for the latest decision. It may be called in the middle of one."""
        return None
