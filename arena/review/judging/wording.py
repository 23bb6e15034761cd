"""What judging has found, in words and in the review's models."""

from contextlib import suppress

from tickscope.arena.exhaustive_search import states_along
from tickscope.arena.rescue import MARGIN
from tickscope.arena.review.judging.certainty import CertainJudging
from tickscope.arena.review.judging.comparison import Comparison, Prospect
from tickscope.arena.review.judging.estimation import Estimation
from tickscope.arena.review.judging.positions import Positions
from tickscope.arena.review.judging.tally import Tally
from tickscope.arena.review.models import Line, Mistake
from tickscope.engine import Action, LimitError, State

_SHOWN_TICKS = 12  # Of a route.
_CANNOT_TELL = "The champion finds no win either, so it cannot tell where it went wrong."
_STILL_OPEN = "The champion can win from its last position."
_OWN_LUCK = ", with the luck that this game had"
RANDOM_OPPONENT = "All chances assume that the other player moves at random."


def mistake(comparison: Comparison, positions: Positions) -> Mistake:
    tick, actual, better = comparison.tick, comparison.played, comparison.better
    state = positions.at(tick)
    # What followed a lasting mistake has no bearing on it.
    is_fatal = comparison.is_decisive and (positions.defeat or tick) - tick <= _SHOWN_TICKS
    followed = positions.actions[tick : positions.defeat] if is_fatal else []
    text = _text(comparison)
    return Mistake(
        tick,
        f"{text} In these, the other player moved at random." if positions.has_opponent else text,
        _line(actual, state, followed if positions.defeat else [], positions.replies),
        _line(better, state, [better.action, *better.continuation], positions.replies),
        measure=comparison.measure,
    )


def _line(prospect: Prospect, state: State, actions: list[Action], replies: list[Action]) -> Line:
    states, block = [state], state.block_size
    with suppress(LimitError):
        states = states_along(state, actions[:_SHOWN_TICKS] or [prospect.action], replies)
    route = [(each.avatar.x / block, each.avatar.y / block) for each in states]
    return Line(prospect.action, prospect.tally.share, prospect.proof is not None, route)


def _text(comparison: Comparison) -> str:
    actual, better = comparison.played, comparison.better
    move, other = actual.action.name, better.action.name
    if comparison.measure == "surviving":
        luck = "" if actual.proof and better.proof else " Each try had different luck."
        return f"After {move} {_fate(actual)}. After {other} {_fate(better)}.{luck}"
    if comparison.is_sampled:
        return (
            f"Playing on after {move}, the champion won {_of(actual.tally)} games. "
            f"After {other} it won {_of(better.tally)}."
        )
    ticks = len(better.continuation) + 1
    win = f"{other} wins at once" if ticks == 1 else f"{other} can lead to a win in {ticks:,} ticks"
    if actual.proof is None:
        return f"After {move} the champion finds no win, though there is no proof of a loss. {win}."
    luck = _OWN_LUCK if actual.proof == "its own luck" else ""
    return f"After {move} no sequence of moves wins{luck}. {win}."


def _fate(prospect: Prospect) -> str:
    tally = prospect.tally
    if prospect.proof and tally.successes:
        return f"the game can go on for at least {MARGIN} ticks"
    if prospect.proof:
        return "every sequence of moves loses"
    if not tally.failures:
        return f"there was a way out in all {tally.trials} tries"
    return f"there was no way out in {tally.failures} of {tally.trials} tries"


def _of(tally: Tally) -> str:
    return f"{tally.successes} of {tally.trials}"


def of_win(risk: Comparison | None) -> str:
    if risk is None:
        return "The game was won, and no mistake was found."
    return (
        f"The game was won, with some luck: {risk.played.action.name} at tick {risk.tick:,} "
        f"would lose about {1 - risk.played.tally.share:.0%} of the time."
    )


def of_mistake(comparison: Comparison) -> str:
    move = f"{comparison.played.action.name} at tick {comparison.tick:,}"
    better = comparison.better.action.name
    if comparison.measure == "surviving":
        risk = 1 - comparison.played.tally.share
        if risk == 1:
            return f"{move} was fatal, and {better} was safer."
        return f"{move} loses about {risk:.0%} of the time, and {better} was safer."
    if comparison.played.proof:
        return f"{move} lost the game: before that move it could still be won."
    if comparison.is_decisive:
        return f"{move} probably lost the game: the champion can win before it, but not after."
    return f"The worst move found is {move}."


def of_certainty(judged: CertainJudging, positions: Positions) -> str:
    won, lost = judged.last_won, judged.first_lost
    luck = _OWN_LUCK if judged.loss_proof == "its own luck" else ""
    if won == positions.end:
        return _STILL_OPEN
    if won >= 0:
        return (
            f"The champion could win until tick {won:,}, but no one move is shown to be at fault."
        )
    if lost == 0:
        return f"No sequence of moves wins this level{luck}."
    if lost < positions.end or (lost == positions.end and not positions.outcome):
        return f"From tick {lost:,} on nothing wins{luck}; before that, the champion cannot tell."
    return _CANNOT_TELL


def of_estimates(estimation: Estimation, positions: Positions) -> str:
    won = [tick for tick, tally in estimation.tallies.items() if tally.successes]
    if not won:
        return _CANNOT_TELL
    if not estimation.wins_after(max(estimation.tallies) - 1):
        return (
            f"The champion could win until about tick {max(won):,}, "
            "but no one move is shown to be at fault."
        )
    if not positions.outcome:
        return _STILL_OPEN
    if positions.has_opponent:
        return "No one move is shown to be at fault: it may be down to the other player's moves."
    if not positions.ran_out_of_time:
        return "No other move was clearly safer, so it looks like bad luck."
    return "No one move is shown to be at fault."
