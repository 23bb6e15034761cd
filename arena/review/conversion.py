"""Between a finished review and its stored form. One that is read may have been written by anyone."""

import msgspec

from tickscope.arena import recording_format as stored
from tickscope.arena.history import AgentVersion, History, KeptReview, shared_start
from tickscope.arena.review.models import Review
from tickscope.engine.limits import MAX_ACTIONS


def store_review(kept: KeptReview, history: History) -> stored.StoredReview:
    return stored.StoredReview(
        branch=history.branches.index(kept.branch),
        ticks=shared_start(kept.moves, kept.branch.moves),
        agents={
            agent: stored.StoredAgentVersion(**vars(version))
            for agent, version in kept.agents.items()
        },
        is_from_file=kept.is_from_file,
        seat=kept.seat,
        review=msgspec.to_builtins(kept.review),
    )


def restore_review(saved: stored.StoredReview, history: History) -> KeptReview | None:
    """None if it makes no sense. It can be made again, and must not keep its game from opening."""
    try:
        review = msgspec.convert(saved.review, Review, strict=False)  # "NaN" is a number.
        branch = history.branches[saved.branch]
    except (msgspec.ValidationError, IndexError):
        return None
    if saved.ticks > min(len(branch.moves), review.ticks) or review.ticks > MAX_ACTIONS:
        return None
    if saved.seat not in history.seats or not _stays_in_its_game(review):
        return None
    agents = {agent: AgentVersion(**vars(version)) for agent, version in saved.agents.items()}
    moves = branch.moves[: saved.ticks]
    return KeptReview(review, branch, moves, agents, saved.is_from_file, saved.seat)


def _stays_in_its_game(review: Review) -> bool:
    lines = [line for each in review.mistakes for line in (each.played, each.better)]
    chances = [each.chance for each in review.chances] + [line.chance for line in lines]
    ticks = [
        each.tick
        for entries in (review.findings, review.notes, review.mistakes, review.chances)
        for each in entries
    ]
    return (
        all(0 <= tick <= review.ticks for tick in ticks)
        and all(chance is None or 0 <= chance <= 1 for chance in chances)
        and all((finding.step or 0) >= 0 for finding in review.findings)
    )
