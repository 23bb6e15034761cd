"""Open lists of Java agents. test_java_probe.py runs these in a process of their own."""

from pathlib import Path

import pytest
from finding.mazes import MAZES
from finding.test_open_lists import check, open_list, waiting

from support.finding import watch
from tickscope import Action

AGENT = Path(__file__).parent / "java" / "lists" / "Agent.java"
STYLES = """pixels arrayQueue stack comparable comparator sortedList treeSet levels states parallel ring
ownRing linked"""


@pytest.mark.parametrize(("tick", "style"), list(enumerate(STYLES.split())))
def test_a_java_search_is_shown_as_it_was_held(tick, style):
    watched = watch(AGENT, MAZES["square" if tick % 2 else "wide"], tick=tick)
    check(watched.thorough, watched.reported, watched.state)
    before, after = open_list(watched.at(7)), open_list(watched.at(8))
    assert (before.taken, after.taken) == (7, 8)
    assert waiting(before)[0].cell in after.closed


@pytest.mark.parametrize("tick", range(3))
def test_a_goals_path_is_whole_though_a_java_agent_has_begun_to_use_it_up(tick):
    watched = watch(AGENT.parents[1] / "used" / "Agent.java", MAZES["wide"], tick=tick)
    path = [Action[name] for name in watched.reported["path"].split()]
    for evidence in (watched.light, watched.thorough):
        taken = [each for each in open_list(evidence).entries if each.status != "open"]
        assert (taken[0].path, taken[0].g) == (path, len(path))
