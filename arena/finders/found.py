"""What a finder is given, and what it returns."""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property

from tickscope.agents.views import Marks, OpenList, Population, Tree
from tickscope.arena.finders.grids.level import Level
from tickscope.arena.finders.open_lists.log import SearchLog
from tickscope.arena.finders.walking import Reached, walk
from tickscope.arena.probing.probe import Reading, Site
from tickscope.arena.probing.values import Value
from tickscope.engine import SimulationContext, State, TriedTree

NOTHING = "(none)"
"""Among a role's choices: that no field has it. For the role `variable`, that there is no such search."""

Waited = Mapping[int, Sequence[Value]]
"""Inside a decision: what was in an open list one step ago, by the list's id."""


@dataclass(frozen=True)
class Role:
    """Which of the agent's variables or fields was taken for one part of a view."""

    key: str  # The same from tick to tick, such as `tree.visits`. A correction is kept under it.
    name: str  # In the page's words, such as `visits`.
    chosen: str  # As the agent's code has it, such as `n`, `[0]` or `wins / n`.
    choices: Sequence[str] = ()  # All that could be, with the chosen one, the likeliest first.
    is_sure: bool = True  # Otherwise the page asks.


@dataclass(frozen=True)
class Found:
    view: Tree | OpenList | Population | Marks | None  # None if the user has dismissed it.
    roles: Sequence[Role]  # The first is the variable that holds it.
    step_site: Site | None = None  # Whose steps are the search's own, if the reading tells.
    step_name: str = ""  # Such as `iteration`, `entry` or `generation`.
    is_whole: bool = True  # Otherwise it is one of several trees, or a branch of one.
    # The agent may since have changed it for the next tick, so it is better read at its last step.
    has_moved_on: bool = False
    # Of an open list. It can be called only until the probe is released.
    read_log: Callable[[], SearchLog | None] | None = None
    sharing: int = 0  # Of a population: the most individuals whose genes are one object.


@dataclass(frozen=True)
class Clues:
    reading: Reading
    state: State  # The one that the decision is made on.
    context: SimulationContext  # It has the decision's simulations so far.
    tried: TriedTree
    action: int | None  # The one that was chosen, once the decision is made.
    # Choices by their role's key, to be taken wherever they can be read: the user's corrections, and
    # inside a decision what was found at its end, since its first steps have too little to go by.
    given: Mapping[str, str]
    max_rows: int  # More nodes or entries than this will not be shown.
    earlier: Sequence[Found] = ()  # What the finders before this one have found.
    waited: Waited = field(default_factory=dict)
    is_inside: bool = False  # Whether `given` has the choices of the whole decision.
    doubted: Collection[str] = ()  # The keys of those among them that were not sure.

    @property
    def has_other_search(self) -> bool:
        return any(isinstance(found.view, Tree | Population) for found in self.earlier)

    @cached_property
    def level(self) -> Level:
        return Level(self.state)

    @cached_property
    def reached(self) -> list[Reached]:
        """The finders share one walk."""
        return walk(self.reading)


Finder = Callable[[Clues], Iterable[Found]]


def dismissed(variable: Role) -> Found:
    """A search whose `variable` the user has corrected to NOTHING: no view, but a way back."""
    return Found(None, [variable])
