"""`tickscope review`: its progress, and what it prints."""

import json

import msgspec

from tickscope.app.roster import Roster
from tickscope.app.runs.reviewing import reviewer_for
from tickscope.app.runs.run import Run
from tickscope.arena.review.models import Review


def review_with_progress(run: Run, roster: Roster) -> Review:
    return reviewer_for(run, roster).review()


def print_review(review: Review, *, as_json: bool) -> None:
    print(json.dumps(msgspec.to_builtins(review), indent=None if as_json else 1))
