"""Running the finders on one look at an agent, and the figures of the search that they find."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import replace

from tickscope.agents.views import ActionValue, ActionValues, Lead, OpenList, Population, Tree
from tickscope.arena.evidence import plain, trees
from tickscope.arena.evidence.omissions import Omissions
from tickscope.arena.finders.finders import FINDERS
from tickscope.arena.finders.found import Clues, Found
from tickscope.engine import Action


@contextmanager
def surviving_faults(omissions: Omissions) -> Iterator[None]:
    """An agent's data may have any shape. A fault in reading it must not cost the decision."""
    try:
        yield
    except Exception as error:
        fault = plain.text(f"{type(error).__name__}: {error}")
        omissions.add(f"Tickscope failed to read the agent's own search ({fault}).")


def find_all(clues: Clues, omissions: Omissions) -> Iterator[Found]:
    """Each finder runs only when it is come to, so a caller that stops early saves the rest."""
    earlier: list[Found] = []
    clues = replace(clues, earlier=earlier)
    for finder in FINDERS:
        latest: list[Found] = []
        with surviving_faults(omissions):
            for found in finder(clues):
                latest.append(found)
                earlier.append(found)
        yield from latest


def first_search(found: Iterable[Found]) -> Found | None:
    searches = (each for each in found if isinstance(each.view, Tree | Population | OpenList))
    return next(searches, None)


def figures_of(search: Found | None) -> ActionValues | None:
    """Each action's figures as the search itself has them, if it has any for the whole decision."""
    match search.view if search and search.is_whole else None:
        case Tree() as tree:
            return trees.root_values(tree)
        case Population() as population:
            return _best_fitnesses(population)
        case OpenList(best=best):  # It rates no action. Its own view draws the path.
            return ActionValues([], plan=best, lead="first of the plan", route=())
    return None


def _best_fitnesses(population: Population) -> ActionValues | None:
    rated = [
        (Action(each.genes[0]), each.fitness)
        for each in population.individuals
        if each.genes and each.fitness is not None
    ]
    if not rated:
        return None
    best = dict(reversed(rated))  # They come best first.
    is_lower_better = rated[0][1] < rated[-1][1]
    lead: Lead = "lowest value" if is_lower_better else "highest value"
    values = [ActionValue(action, fitness) for action, fitness in best.items()]
    return ActionValues(values, value_name="best fitness", lead=lead)
