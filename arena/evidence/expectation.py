"""What an agent expected the opponent to play in the tick that it was deciding."""

from collections import Counter
from math import sqrt

from tickscope.arena.evidence.models import Expectation, ShownReply, ShownTree, ShownView
from tickscope.engine import Action, SimulationContext, TriedTree

_AT_RANDOM = -1  # As the reply in a luck.
_STEPS_EXAMINED = 8  # For each of the agent's actions, and each outcome.
_ALIKE = 4  # Fewer random replies are often all the same.
_UNEVEN = 4  # Standard deviations above the mean count.


def own_expectation(views: list[ShownView]) -> Expectation | None:
    """The replies at the root of the first tree that has any."""
    for view in views:
        if isinstance(view, ShownTree) and view.nodes[0].replies:
            return Expectation(view.nodes[0].replies, view.predicts_replies, is_own=True)
    return None


def simulated_expectation(
    context: SimulationContext, tried: TriedTree, step_count: int
) -> Expectation | None:
    """The replies in the first ticks of its simulations."""
    counts: Counter[Action] = Counter()
    for (_, reply), count in context.first_moves(step_count).items():
        counts[reply] += count
    if not counts:
        return None
    replies = [ShownReply(action, count, None) for action, count in counts.most_common()]
    is_prediction = _is_uneven(counts) and _chose_the_replies(context, tried)
    return Expectation(replies, is_prediction, is_own=False)


def _is_uneven(counts: Counter[Action]) -> bool:
    """An agent that chooses the replies may itself draw them at random."""
    mean = counts.total() / len(counts)
    if len(counts) == 1:
        return counts.total() >= _ALIKE
    return max(counts.values()) > mean + _UNEVEN * sqrt(mean)


def _chose_the_replies(context: SimulationContext, tried: TriedTree) -> bool:
    """Mostly. Those that the game draws can be uneven too, as clones share their luck."""
    steps = [
        step
        for action in Action
        for node in tried.nodes_along([action])
        for _, some in tried.steps_at(node, _STEPS_EXAMINED)
        for step in some
    ]
    assumed = [reply for step in steps for *_, reply in context.luck_on_the_way(step)]
    return 2 * assumed.count(_AT_RANDOM) < len(assumed)
