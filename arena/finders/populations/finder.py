"""The finders of populations, and of the one plan that a hill climber keeps."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import islice
from statistics import fmean

from tickscope.agents.views import Individual, Population
from tickscope.arena.finders.accessors import choose_role
from tickscope.arena.finders.action_codes import codes_of
from tickscope.arena.finders.found import NOTHING, Clues, Found, Role, dismissed
from tickscope.arena.finders.loops import outermost_loop
from tickscope.arena.finders.populations.fitness import BETTER, HIGHER, fitness_of_one
from tickscope.arena.finders.populations.generations import currency, generations_of, is_in_doubt
from tickscope.arena.finders.populations.plans import Member, Plans, Trials, plans_in, ways_to_genes
from tickscope.arena.finders.populations.reading import AFTER_GROUP, BEHEADED, SHIFTED, PlanReading
from tickscope.arena.finders.populations.static_genes import plans_with_static_genes
from tickscope.arena.finders.simulated import Simulated
from tickscope.arena.finders.walking import Reached, look_up
from tickscope.arena.probing.probe import Site

_VARIABLE = "population.variable"
_LONE_VARIABLE = "plan.variable"
_KIND = "population.kind"
_POPULATION, _PLANS_TRIED = "Population", "Plans tried"
_MAX_CANDIDATES = 16
_SHIFT_NOTE = (
    "The agent has since shifted its plans for the next tick. They are shown as it played them."
)
_NOTES = {
    SHIFTED: _SHIFT_NOTE,
    BEHEADED: "Each plan's first action is not among its genes, but is from its simulation.",
    AFTER_GROUP: "There is a population for each first action, which is shown before the genes.",
}


def find_populations(clues: Clues) -> Iterator[Found]:
    given = look_up(clues.reading, clues.given.get(_VARIABLE, NOTHING))
    candidates = list(islice(_collections(clues, given), _MAX_CANDIDATES))
    readings = _best_readings(candidates, clues, given)
    generations = generations_of(readings, clues)
    if not generations:
        return
    scores = {
        name: currency(each, list(generations.values()), clues)
        for name, each in generations.items()
    }
    results = {name: tuple(sorted(each.paths)) for name, each in readings.items()}
    variable = choose_role(
        _VARIABLE,
        "variable",
        scores,
        clues.given,
        enough=-1,
        margin=0.3,
        hints=("pop",),
        results=results,
    )
    if variable.chosen == NOTHING:
        yield dismissed(variable)
        return
    is_given = clues.given.get(_VARIABLE) == variable.chosen
    if not is_given and is_in_doubt(generations[variable.chosen], list(generations.values())):
        variable = replace(variable, is_sure=False)
    reading, fitness = readings[variable.chosen], generations[variable.chosen].fitness
    others = [each.genes.name for each in candidates if each.holder.name == variable.chosen]
    roles = [variable, *reading.roles(others), fitness.role]
    # A step has the roles of its whole decision, and another only as a question.
    has_direction = not fitness.better.is_sure if clues.is_inside else fitness.has_direction
    if has_direction or BETTER in clues.given:
        roles.append(fitness.better)
    is_log = not clues.is_inside and reading.has_every_simulation
    title = clues.given.get(_KIND, _PLANS_TRIED if is_log else _POPULATION)
    if is_log or _KIND in clues.given:
        roles.append(Role(_KIND, "shown as", title, [_POPULATION, _PLANS_TRIED]))
    site, step_name = _steps(reading, clues, "generation" if title == _POPULATION else "iteration")
    individuals = _best_first(reading, fitness.values, fitness.better.chosen == HIGHER, clues)
    sharing, note = reading.plans.sharing, _NOTES.get(reading.layout, "")
    if sharing == len(individuals) > 2:
        note = f"All {sharing:,} have one and the same list of genes. {note}".rstrip()
    view = Population(individuals, (), note, title, step_name)
    yield Found(view, roles, site, step_name, has_moved_on=reading.has_moved_on, sharing=sharing)


def find_lone_plan(clues: Clues) -> Iterator[Found]:
    """Any search may keep a plan, so this is only for an agent in which no other is found."""
    given = look_up(clues.reading, clues.given.get(_LONE_VARIABLE, NOTHING))
    if clues.earlier or (not given and clues.tried.node(0)[1] < 3):
        return
    candidates = list(islice(_lone_plans(clues, given), _MAX_CANDIDATES))
    readings = _best_readings(candidates, clues, given)
    scores = {}
    for name, reading in readings.items():
        plan, trial = reading.paths[0], reading.trials[0]
        is_chosen = clues.action is None or plan[:1] == (clues.action,)
        is_table = len(set(plan)) == len(plan) >= len(clues.state.actions)  # Of all the actions.
        if (is_chosen and trial.is_proof and not is_table) or (given and name == given.name):
            # The last to be played is most often a neighbour that was turned down.
            is_last = trial.step == clues.context.step_count - 1
            is_field = reading.plans.holder.frame is None
            scores[name] = 1 - 0.2 * is_last + 0.1 * is_field - 0.15 * (reading.layout in _NOTES)
    if not scores:
        return
    results = {name: readings[name].paths[0] for name in scores}
    variable = choose_role(
        _LONE_VARIABLE, "variable", scores, clues.given, hints=("best", "cur"), results=results
    )
    if variable.chosen == NOTHING:
        yield dismissed(variable)
        return
    reading = readings[variable.chosen]
    role, fitness = fitness_of_one(reading, clues)
    site, step_name = _steps(reading, clues, "iteration")
    individuals = _best_first(reading, [fitness], True, clues)
    view = Population(individuals, (), _NOTES.get(reading.layout, ""), "Plan", step_name)
    roles = [variable, *reading.roles([]), role]
    yield Found(view, roles, site, step_name, has_moved_on=reading.has_moved_on)


def _with_given(clues: Clues, given: Reached | None) -> list[Reached]:
    if not given:
        return clues.reached if clues.context.step_count else []
    return [given, *(each for each in clues.reached if each.ref.id != given.ref.id)]


def _collections(clues: Clues, given: Reached | None) -> Iterator[Plans]:
    inside: set[int] = set()
    for each in _with_given(clues, given):
        if each.holder and each.holder.ref.id in inside:
            inside.add(each.ref.id)
        elif each.ref.size > (0 if each is given else 1):
            own = list(plans_in(each))
            statics = {} if own or clues.has_other_search else clues.reading.statics
            for plans in (*own, *plans_with_static_genes(each, statics)):
                if not (plans.has_real_genes and clues.has_other_search):
                    inside.add(each.ref.id)
                    yield plans


def _lone_plans(clues: Clues, given: Reached | None) -> Iterator[Plans]:
    inside: set[int] = set()
    for each in _with_given(clues, given):
        holder = each.holder
        if holder and (holder.ref.id in inside or holder.ref.kind != "object"):
            inside.add(each.ref.id)
        elif each.depth < 3 and not any(plans_in(each)):
            for way in ways_to_genes(each.ref):
                plans = Plans(each, [Member(each.ref, ())], way)
                # Some rounding of one list of numbers would be a plan by chance.
                if len(way.steps) < 2 and not plans.has_real_genes:
                    inside.add(each.ref.id)
                    yield plans


def _best_readings(
    candidates: Sequence[Plans], clues: Clues, given: Reached | None
) -> dict[str, PlanReading]:
    """By the name of their variable."""
    if not candidates:
        return {}
    codes = codes_of(clues)
    trials = Trials(
        Simulated(clues.tried, clues.state.actions), clues.context, len(clues.state.actions)
    )
    best: dict[str, tuple[float, PlanReading]] = {}
    for plans in candidates:
        reading, name = PlanReading(plans, codes, trials, clues), plans.holder.name
        score = reading.fit + (plans.genes.name == clues.given.get("population.genes"))
        is_wanted = reading.is_population or (plans.holder is given and any(reading.paths))
        if is_wanted and (name not in best or score > best[name][0]):
            best[name] = score, reading
    return {name: reading for name, (_, reading) in best.items()}


def _best_first(
    reading: PlanReading, values: Sequence[float | None], is_higher_better: bool, clues: Clues
) -> list[Individual]:
    sign = -1 if is_higher_better else 1
    individuals = [
        Individual(path, value) for path, value in zip(reading.paths, values, strict=True)
    ]
    individuals.sort(key=lambda each: (each.fitness is None, sign * (each.fitness or 0)))
    for index, each in enumerate(individuals):
        is_best = each.fitness == individuals[0].fitness and (
            each.fitness is not None or len(values) == 1
        )
        if is_best and clues.action is not None and tuple(each.genes[:1]) == (clues.action,):
            individuals[index] = replace(each, chosen=True)
            break
    return individuals


def _steps(reading: PlanReading, clues: Clues, of_many: str) -> tuple[Site | None, str]:
    """A turn of the loop is one evaluation, or else it is called `of_many`."""
    site = outermost_loop(clues.reading)
    if site is None:
        return None, of_many
    count = clues.reading.sites[site]
    lengths = [trial.length for trial in reading.trials if trial.is_tried]
    calls_each = fmean(lengths or [len(reading.paths[0])])
    return site, "evaluation" if count.calls / count.steps < 1.5 * calls_each else of_many
