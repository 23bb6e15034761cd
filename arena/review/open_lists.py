"""What the detectors know of a decision's open list."""

from collections.abc import Sequence

from tickscope.arena.evidence.looking import Looking
from tickscope.arena.evidence.models import Evidence, ShownOpenList
from tickscope.arena.evidence.replay import Replay
from tickscope.arena.finders.found import Found
from tickscope.arena.finders.open_lists.finder import find_open_list
from tickscope.arena.finders.open_lists.log import SearchLog
from tickscope.arena.probing.probe import Probe
from tickscope.engine import TriedTree

_STUDIED_ROWS = 300


def read_search_log(found: Sequence[Found], replay: Replay, probe: Probe) -> SearchLog | None:
    """It is looked for even if the agent shows its own, since a view seldom lists what was taken."""
    if replay.driver.explains_search and replay.attention == "thorough":
        looking, context = Looking(replay.spec, probe, {}), replay.driver.context
        tried = TriedTree(context, 0)
        clues = looking.clues(replay.state, context, tried, None, _STUDIED_ROWS)
        found = list(find_open_list(clues))
    return next((each.read_log() for each in found if each.read_log), None)


def open_list_in(evidence: Evidence) -> ShownOpenList | None:
    return next((view for view in evidence.views if isinstance(view, ShownOpenList)), None)


def step_of_take(index: int, log: SearchLog | None, evidence: Evidence, steps: int) -> int | None:
    """The page's step in which an entry was taken, if the page goes by entries."""
    if log is None:
        return None
    if evidence.own_steps and steps >= log.count:
        return steps - log.count + index + 1  # The list may be the last of several.
    return min(index + 1, steps) if steps and abs(steps - log.count) <= 1 else None
