"""All the planted faults, and all the sound agents."""

from random import Random

import pytest
from review_benchmark import BUILT_IN_BUDGET, detect, false_alarms, sound_agents

from support.bundled import bundled_games
from support.planted import PLANTED, faults_in
from tickscope.agents.presets import PRESETS

SOUND = sound_agents(faults_in(PLANTED)) | dict.fromkeys(PRESETS, BUILT_IN_BUDGET)


def test_every_fault_can_be_planted(tmp_path):
    for number, fault in enumerate(faults_in(PLANTED)):
        folder = tmp_path / str(number)
        folder.mkdir()
        assert fault.plant(folder).is_file()


@pytest.mark.long
@pytest.mark.parametrize("name", ["first", "second"])
def test_most_faults_are_named(name):
    detections = [each for fault in faults_in(PLANTED / name) for each in detect(fault)]
    assert sum(each.is_named for each in detections) >= 0.85 * len(detections)


@pytest.mark.long
@pytest.mark.parametrize(("number", "agent"), list(enumerate(SOUND)))
def test_a_sound_agent_gets_no_finding(number, agent):
    """In three games. All of them take an hour: see review_benchmark.py."""
    games = Random(number).sample(sorted(bundled_games(players=1)), 3)
    assert false_alarms(agent, SOUND[agent], seeds=1, games=games) == []
