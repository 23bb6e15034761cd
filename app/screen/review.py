"""The review that bears on the branch and the seat in view, and how far it still holds."""

from dataclasses import replace

from tickscope.app.protocol.messages import ShownReview
from tickscope.app.roster import Roster
from tickscope.app.runs.run import Run
from tickscope.app.runs.runtime import Reviewing
from tickscope.arena.history import KeptReview, shared_start


def review_in_view(run: Run) -> KeptReview | None:
    """Of the seat in view: the one under way, or else the one that has judged most of the branch."""
    if reviewing := _under_way(run):
        return reviewing.so_far

    def closeness(kept: KeptReview) -> tuple[int, bool]:
        shared = shared_start(kept.moves, run.branch.moves)
        return shared, shared == kept.review.ticks

    own = run.recording.reviews_of(run.seat)
    return max(reversed(own), key=closeness, default=None)


def _under_way(run: Run) -> Reviewing | None:
    reviewing = run.runtime.reviewing
    return reviewing if reviewing and reviewing.so_far.seat == run.seat else None


def show_review(run: Run, roster: Roster) -> ShownReview | None:
    kept, reviewing = review_in_view(run), _under_way(run)
    if kept is None:
        return None
    branches, shared = run.recording.branches, shared_start(kept.moves, run.branch.moves)
    home = kept.branch if shared < shared_start(kept.moves, kept.branch.moves) else run.branch
    changes = [_change_of_moves(run, kept, shared, branches.index(home))]
    changes += _changes_of_agents(run, roster, kept)
    return ShownReview(
        content=kept.review,
        branch=branches.index(home),
        shared_ticks=shared,
        outdated=list(dict.fromkeys(filter(None, changes))),
        is_under_way=reviewing is not None,
        place_in_queue=reviewing.place if reviewing else 0,
        is_from_file=kept.is_from_file,
    )


def _change_of_moves(run: Run, kept: KeptReview, shared: int, home: int) -> str:
    if run.recording.branches[home] is not run.branch:
        return f"It is of branch {home}. The branch in view leaves that at tick {shared}."
    if shared < kept.review.ticks:
        return f"The moves from tick {shared} on are not those that it judged."
    if shared < len(run.branch.moves):
        return f"It ends with tick {shared - 1}, and the game has gone on since."
    return ""


def _changes_of_agents(run: Run, roster: Roster, kept: KeptReview) -> list[str]:
    changes = []
    for controller in dict.fromkeys(joint[kept.seat].controller for joint in kept.moves):
        info = controller and roster.agent_of(controller)
        if not (controller and info):
            continue
        then = kept.agents.get(controller.agent)
        if then is None:
            changes.append(f"{info.title} was missing then, so its search was not examined.")
        elif roster.has_changed(replace(controller, source_hash=then.source_hash)):
            changes.append(f"The code of {info.title} has changed since.")
        elif then.corrections != run.runtime.corrections.of(info):
            changes.append(f"Other fields of {info.title} are now taken for its search.")
    return changes
