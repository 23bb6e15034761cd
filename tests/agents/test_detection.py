"""Game detection."""

import pytest

from support.shared import gvgai_game, needs_shared
from tickscope import load_game
from tickscope.agents.detection.agent import detect_game, level_hash
from tickscope.agents.detection.known import BASE_SETTINGS, LEVEL_HASHES, OVERRIDES
from tickscope.agents.ea import EA
from tickscope.agents.views import Table

from .playground import Seat, level


@needs_shared
@pytest.mark.parametrize("name", LEVEL_HASHES)
def test_each_known_level_is_recognised_whatever_the_seed(name):
    game = load_game(gvgai_game(name))
    states = [game.start(number, seed=number + 7) for number in range(5)]
    assert tuple(level_hash(state) for state in states) == LEVEL_HASHES[name]
    assert {detect_game(state) for state in states} == {name}


@needs_shared
def test_a_known_game_gets_its_settings():
    seat = Seat("ea-detection", load_game(gvgai_game("zelda")).start(), "100calls")
    assert (seat.agent.ea.samples, seat.agent.ea.length) == (15, 12)
    assert seat.view(Table).note == "This is a level of zelda."


def test_an_unknown_level_keeps_the_base_settings():
    seat = Seat("ea-detection", level("A.G"))
    assert (seat.agent.ea.samples, seat.agent.ea.length) == (5, 8)
    assert seat.view(Table).note == "It does not know this level."


def test_moving_one_sprite_changes_the_hash():
    assert level_hash(level("A.G")) != level_hash(level("AG."))


@pytest.mark.parametrize("name", OVERRIDES)
def test_each_override_is_for_a_known_game_and_within_the_ranges(name):
    settings = BASE_SETTINGS | OVERRIDES[name]
    assert name in LEVEL_HASHES
    assert vars(EA(**settings)) == settings
