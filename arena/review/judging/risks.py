"""Moves that risk a quick defeat. These can be judged even where the champion cannot win."""

from collections.abc import Iterator

from tickscope.arena.exhaustive_search import ExhaustiveSearch, as_played, choices, is_defeat
from tickscope.arena.rescue import MARGIN
from tickscope.arena.review.judging.allowance import PYTHON_CALL, SECOND, Allowance
from tickscope.arena.review.judging.comparison import Prospect
from tickscope.arena.review.judging.positions import Positions, played, reseeded
from tickscope.engine import Action

_SAMPLES = 100
_FOR_A_SAMPLE = 0.005 * SECOND
_FOR_A_MOVE = 0.15 * SECOND
_FOR_AN_ESCAPE = 0.15 * SECOND
_GLANCES = 12  # At each tick. They miss a risk of a quarter 3 times in 100.
_LOOKING_BACK = 6  # Ticks before the last escape, for a move that led into a corner.

_LEAST_EXCESS = 0.1  # Of a move's risk over the safest move's.
# A lesser one may come of one or two replies, and so of being outguessed or outplayed.
_LEAST_EXCESS_OF_TWO = 0.5
_SIGNIFICANCE = 0.002


def last_escape(positions: Positions, allowance: Allowance) -> tuple[int | None, int]:
    """With the game's own luck: the last tick with a known way out, and the first proved to have none.

    The way out is from the replies that were played. That there is none proves nothing of others.
    """
    assert positions.defeat is not None
    search = ExhaustiveSearch.for_escape(positions.defeat + MARGIN, as_played(positions.replies))
    doomed = positions.defeat
    for tick in reversed(range(positions.defeat)):
        if not allowance.left:
            break
        result = search.run(positions.at(tick), allowance.part(_FOR_AN_ESCAPE).refuses_call)
        if result.actions:
            return tick, doomed
        if result.is_disproof and not positions.has_opponent:
            doomed = tick
    return None, doomed


def suspects_of_defeat(escape: int) -> range:
    return range(escape, max(-1, escape - _LOOKING_BACK), -1)


def gambles(positions: Positions, allowance: Allowance) -> list[int]:
    """The ticks whose move can lose at once, but did not. The riskiest come first.

    The agent may have foreseen the opponent's reply, so no other counts as a risk.
    """
    losses: dict[int, int] = {}
    actions = positions.actions[: positions.defeat - 1] if positions.defeat else positions.actions
    for action, state in zip(actions, positions.states(), strict=False):
        if not allowance.left:
            break
        futures = (positions.after_real_reply(state.copy(), action) for _ in range(_GLANCES))
        losses[state.tick] = sum(map(is_defeat, futures))
        allowance.charge(_GLANCES * PYTHON_CALL)
    return sorted((tick for tick in losses if losses[tick]), key=lambda tick: -losses[tick])


def safer_moves(
    positions: Positions, tick: int, horizon: int, allowance: Allowance
) -> Iterator[Prospect]:
    """The move played, and then each move that is clearly likelier to be alive at the horizon."""
    action = positions.actions[tick]
    actual = survival(positions, tick, action, horizon, allowance)
    yield actual
    least_excess = _LEAST_EXCESS_OF_TWO if positions.has_opponent else _LEAST_EXCESS
    if actual.tally.share > 1 - least_excess:
        return
    for other in choices(positions.at(tick)):
        if other is action:
            continue
        prospect = survival(positions, tick, other, horizon, allowance)
        is_proved = actual.proof == prospect.proof == "any luck"
        is_clear = is_proved or prospect.tally.p_above(actual.tally) < _SIGNIFICANCE
        if is_clear and prospect.tally.share - actual.tally.share >= least_excess:
            yield prospect


def survival(
    positions: Positions, tick: int, action: Action, horizon: int, allowance: Allowance
) -> Prospect:
    """In how many samples of luck there is a way through after the move.

    The search knows each sample's luck, so a risk can only be greater than it says.
    """
    prospect, allowance = Prospect(action), allowance.part(_FOR_A_MOVE)
    before = positions.at(tick)
    for sample in range(_SAMPLES):
        if not allowance.left:
            break
        start = reseeded(before, tick, sample)
        state = played(start, [action])
        drew_luck = state._luck != start._luck
        if state.outcome or is_defeat(state):
            prospect.tally.note(not is_defeat(state))
        else:
            search = ExhaustiveSearch.for_escape(horizon)
            result = search.run(state, allowance.part(_FOR_A_SAMPLE).refuses_call)
            prospect.tally.note(not result.is_disproof)
            prospect.continuation = prospect.continuation or result.actions or ()
            drew_luck |= result.drew_luck or not result.is_complete
        if not (drew_luck or sample):
            prospect.proof = "any luck"
            break
    return prospect
