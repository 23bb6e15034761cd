"""The engine against what the Java reference did on our own games. See traces/README.md."""

from dataclasses import replace
from functools import cache

import pytest

from support import traces
from support.bundled import bundled_games
from support.probes import DECLARATIONS, misdeclared
from support.shared import assert_exact
from tickscope.engine import Game
from tickscope.engine.core.declared import Behaviour, Effect, Termination
from tickscope.engine.language.declarations import EFFECTS, SPRITE_CLASSES
from tickscope.engine.tables import TableRule

# A class, effect or termination that the reference lacks can have no trace. Name it here.
NOT_IN_THE_REFERENCE: set[str] = set()
TRACEABLE = [name for name in DECLARATIONS if name not in NOT_IN_THE_REFERENCE]
CLASS_RULES = [
    (name, attribute)
    for name in TRACEABLE
    for attribute in ("tests_ground", "sets_limit", "leads_to_stype")
    if getattr(DECLARATIONS[name].implementation, attribute, False)
]


def replay(trace, change_tables=None):
    path = traces.game_path(trace)
    game = Game.from_file(path)
    if change_tables:
        game._tables = change_tables(game._tables)
    for episode in traces.read(trace):
        for seat in range(game.players):
            assert_exact(game, path.with_name(episode["level"]), episode, seat)


def fails(trace, change_tables=None):
    try:
        replay(trace, change_tables)
    except AssertionError:
        return True
    return False


@cache
def names_in(trace):
    """Its game's effects and terminations, and the classes of the sprites that it shows."""
    game = Game.from_file(traces.game_path(trace)).description
    frames = (frame for episode in traces.read(trace) for frame in episode["frames"])
    shown = {type_name for frame in frames for _, type_name, *_ in frame["put"]}
    return {
        *(each.class_name for each in game.types if each.name in shown),
        *(rule.effect_name for rule in game.rules),
        *(type(ending.termination).__name__ for ending in game.endings),
    }


def traces_with(name):
    return [trace for trace in traces.NAMES if name in names_in(trace)]


def without(name, *, scoring=True):
    """A change of the tables that replaces a declaration's code with that of its base class."""
    implementation = DECLARATIONS[name].implementation
    overrides = {} if scoring else {"allowed": 0}

    def change(tables):
        types = [
            replace(each, behaviour=Behaviour()) if each.class_name == name else each
            for each in tables.types
        ]
        rules = [
            TableRule(Effect(), rule.parameters | overrides)
            if type(rule.effect) is implementation
            else rule
            for rule in tables.rules
        ]
        terminations = [
            Termination() if type(each) is implementation else each for each in tables.terminations
        ]
        return replace(tables, types=types, rules=rules, terminations=terminations)

    return change


@pytest.mark.parametrize("trace", traces.NAMES)
def test_a_trace_is_exact(trace):
    replay(trace)


@pytest.mark.parametrize("trace", traces.NAMES)
def test_reading_a_trace_loses_nothing(trace):
    text = (traces.FOLDER / f"{trace}.trace").read_text(encoding="utf-8")
    assert traces.written(traces.read(trace)) == text


def test_every_level_of_every_bundled_game_has_a_trace():
    for name, game in bundled_games().items():
        traced = {episode["level"] for episode in traces.read(name)}
        assert traced == {f"{name}_lvl{level}.txt" for level in game.levels}


@pytest.mark.parametrize("name", bundled_games(players=2))
def test_the_traces_of_a_game_for_two_have_each_way_to_win(name):
    ended = [episode["outcomes"] for episode in traces.read(name) if episode["outcomes"]]
    traced = {tuple(outcome == "win" for outcome in outcomes) for outcomes in ended}
    assert traced >= set(filter(any, bundled_games()[name].description.results))


@pytest.mark.parametrize("name", TRACEABLE)
def test_some_trace_depends_on_it(name):
    """To be in a game's file is not enough: the trace must fail when the code does nothing."""
    hint = "record a trace in which it acts, or add it to NOT_IN_THE_REFERENCE"
    if name in SPRITE_CLASSES and not SPRITE_CLASSES[name].implementation.has_own_update:
        assert traces_with(name), hint  # It has no code of its own.
        return
    # An effect that only ever withheld its score has not acted, nor has one that only paid it.
    changes = [without(name), without(name, scoring=False)] if name in EFFECTS else [without(name)]
    assert any(all(fails(trace, each) for each in changes) for trace in traces_with(name)), hint


@pytest.mark.parametrize(("name", "attribute"), CLASS_RULES)
def test_some_trace_depends_on_a_rule_of_a_class(name, attribute):
    candidates = traces_with(name)
    with misdeclared(name, {attribute: False}):
        assert any(map(fails, candidates))
