"""How long a review takes, and how soon its first finding shows, beside the time that the game took.

python benchmarks/review_time.py GAME[:LEVEL] AGENT [BUDGET]
"""

import sys
import time

from tickscope import play
from tickscope.app.roster import Roster
from tickscope.app.runs.document import RunDocument
from tickscope.app.runs.reviewing import reviewer_for
from tickscope.app.runs.run import Run
from tickscope.arena.review.models import Review

TICKS = 300


def main(game: str, agent: str, budget: str | None = None) -> None:
    name, _, level = game.partition(":")
    began = time.perf_counter()
    recording = play(name, agent, int(level or 0), budget=budget)
    playing = (time.perf_counter() - began) * min(1, TICKS / recording.ticks)
    del recording.branch.moves[TICKS:]
    reviewer = reviewer_for(Run(RunDocument(recording)), Roster.of([agent]))
    with_findings = []

    def note(so_far: Review) -> None:
        if so_far.findings:
            with_findings.append(time.perf_counter() - began)

    began = time.perf_counter()
    reviewer.review(note)
    reviewing = time.perf_counter() - began
    first = f"the first finding after {with_findings[0]:.1f} s" if with_findings else "no finding"
    print(
        f"{recording.ticks} ticks: played in {playing:.1f} s, reviewed in {reviewing:.1f} s, {first}"
    )


if __name__ == "__main__":
    main(*sys.argv[1:])
