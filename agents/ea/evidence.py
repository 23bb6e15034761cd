"""What evolution shows of a decision."""

from tickscope.agents.ea.evolution import Evolution
from tickscope.agents.ea.plans import EvolvedPlan
from tickscope.agents.views import ActionValue, ActionValues, Individual, Population

_CARRIED_OVER = {
    "slid": "carried over from the last tick, and filled up at random",
    "prepared": "carried over from the preparation",
}


def action_values(agent: Evolution) -> ActionValues:
    values = []
    for action in agent.actions:
        plans = [plan for plan in agent.plans if plan.genes[0] is action]
        best = max((plan.fitness for plan in plans if plan.fitness is not None), default=None)
        refused = action in agent.refused
        values.append(ActionValue(action, best, len(plans), refused, "unsafe" if refused else ""))

    choice = agent.choice
    view = ActionValues(values, value_name="best fitness", visits_name="plans")
    if choice:
        view.reason = _reason(agent, choice)
        view.plan = choice.genes
        view.overruled = choice.genes[0] is not agent.plans[0].genes[0]
    return view


def population(agent: Evolution) -> Population:
    is_ranked = agent.choice is not None or all(plan.fitness is not None for plan in agent.plans)
    elites = agent.fittest
    individuals = [
        Individual(
            plan.genes,
            plan.fitness,
            "kept" if plan.generation < agent.generation else plan.origin,
            plan.parents,
            _changed_genes(plan),
            elite=plan in elites if is_ranked else plan.generation < agent.generation,
            refused=plan.genes[0] in agent.refused,
            chosen=plan is agent.choice,
            id=plan.id or None,
            parent_ids=plan.parent_ids,
            birth=_birth(plan),
        )
        for plan in agent.plans
    ]
    return Population(individuals, agent.history)


def _birth(plan: EvolvedPlan) -> str:
    how = "drawn at random" if plan.origin == "random" else plan.origin
    return _CARRIED_OVER.get(plan.origin) or f"{how} in generation {plan.generation:,}"


def _changed_genes(plan: EvolvedPlan) -> list[int]:
    if not plan.parents:
        return []
    first = plan.parents[0]
    return [
        place
        for place, gene in enumerate(plan.genes)
        if place >= len(first) or gene is not first[place]
    ]


def _reason(agent: Evolution, choice: EvolvedPlan) -> str:
    if choice.genes[0] in agent.refused:
        return "from the last plan, as the opening move of each is unsafe"
    if choice.fitness is None:
        return "from a plan that there was no budget to rate, as the rated ones open unsafely"
    if agent.refused:
        return "which opens the fittest plan that passes the safety test"
    equals = [plan for plan in agent.plans if plan.fitness == choice.fitness]
    if len({plan.genes[0] for plan in equals}) > 1:
        return f"which opens {agent.tie_break_reason()} of {len(equals)} plans that tie as fittest"
    rated = sum(plan.fitness is not None for plan in agent.plans)
    if rated == 1:
        return "which opens the only plan that there was budget to rate"
    return f"which opens the fittest of {rated} plans"
