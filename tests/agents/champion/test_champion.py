"""The whole agent: that it plays fair, and says what it is doing."""

import re
from pathlib import Path

import pytest

import tickscope.agents.champion
from support.shared import gvgai_game, needs_shared
from tickscope import Action, Game, load_game, play
from tickscope.agents.views import ActionValues, Marks, OpenList, Table
from tickscope.arena.evidence.choice import leaders
from tickscope.arena.evidence.showing import BRIEF
from tickscope.arena.evidence.summary import Summary
from tickscope.arena.workers.copying import FrozenCopy

from ..playground import Seat
from .yard import BATS, WAREHOUSE, game, start

in_both_worlds = pytest.mark.parametrize("drawing", [WAREHOUSE, BATS], ids=["still", "moving"])


def moves(played, level=0, budget="400calls", ticks=150):
    seat = Seat("champion", played.start(level, 1), budget)
    return [(decision.action, decision.calls) for decision in seat.play(ticks)]


def renamed(original):
    """Every sprite gets a name that sorts the other way round. Two names belong to the language."""
    names = sorted({each.name for each in original.description.types} - {"avatar", "wall"})
    new = {name: f"thing{999 - number}" for number, name in enumerate(names)}
    pattern = re.compile(rf"(?<![\w/])({'|'.join(names)})(?![\w=])")
    rules = pattern.sub(lambda found: new[found[1]], original.description.source.text)
    twin = Game.from_text(rules, original.level(0).source.text)
    assert {each.name for each in twin.description.types}.isdisjoint(names)
    return twin


@in_both_worlds
def test_renaming_the_sprites_changes_no_move(drawing):
    assert moves(renamed(game(drawing))) == moves(game(drawing))


@needs_shared
@pytest.mark.parametrize("name", ["roguelike", "bait", "chopper", "overload"])
def test_nor_does_it_in_gvgais_games(name):
    original = load_game(gvgai_game(name))
    assert moves(renamed(original)) == moves(original)


@in_both_worlds
def test_hidden_sprites_that_touch_nothing_change_no_move(drawing):
    assert moves(game(drawing.replace(".", "?", 3))) == moves(game(drawing))


def test_it_knows_nothing_of_the_real_games_luck():
    first, second = (Seat("champion", start(BATS, seed)) for seed in (1, 2))
    assert first.decide().repeats(second.decide())
    assert first.agent.plan == second.agent.plan


def test_it_keeps_nothing_between_games():
    veteran = Seat("champion", start(WAREHOUSE)).agent
    play(game(BATS), veteran, seed=3, budget="300calls")
    again = play(game(BATS), veteran, budget="300calls")
    assert again.actions == play(game(BATS), "champion", budget="300calls").actions


def test_its_compiled_parts_reach_the_engine_through_the_agent_api_alone():
    folder = Path(tickscope.agents.champion.__file__).parent
    sources = [path.read_text(encoding="utf-8") for path in folder.glob("*.p[yx][xd]")]
    assert len(sources) > 10
    for source in sources:
        assert set(re.findall(r"from (tickscope\.engine\S*) cimport", source)) <= {
            "tickscope.engine.agent_api"
        }
        assert not re.search(r"\.(world|context|compiled)\b", source)


@in_both_worlds
def test_a_checkpoint_in_the_middle_of_its_thinking_plays_on_alike(drawing):
    original = Seat("champion", start(drawing), "100calls")
    original.play(3)
    restored = Seat("champion", original.state.clone(), "100calls")
    restored.driver = FrozenCopy.of(original.driver).thaw()
    played = [[(d.action, d.calls) for d in seat.play(300)] for seat in (original, restored)]
    assert played[0] == played[1]


@pytest.mark.parametrize("budget", ["1calls", "100calls"])
def test_it_steps_into_no_pit_however_small_its_budget(budget):
    seat = Seat("champion", start("wxxxw\nxA.cx\nwxxxw"), budget)
    seat.play(40)
    assert seat.state.outcome is None


def test_a_future_that_outgrows_the_engine_does_not_stop_it():
    state = start("w" * 40 + "\nwA.G" + "w" * 36 + "\n" + "n" * 40)
    seat = Seat("champion", state, "1000calls")
    assert seat.agent.solving.survey.idle.tick < 2000
    seat.play(5)
    assert state.outcome == "win"


def test_it_takes_an_even_chance_rather_than_lose_on_time():
    played = game("wwwwwwwwww\nwA.HwXwlGw\nwwwwwwwwww", timeout=200)
    runs = [play(played, "champion", seed=7919 * seed, budget="2000calls") for seed in range(8)]
    assert all(150 < run.ticks < 200 for run in runs)
    assert any(run.outcome == "win" for run in runs)


def test_it_blames_no_risk_where_there_is_none():
    seat = Seat("champion", start("wwwww\nwA..w\nw...w\nwwwww"), "1000calls")
    for _ in range(100):
        seat.step()
        assert not seat.view(ActionValues).overruled


def test_it_does_not_vouch_for_the_part_of_a_plan_that_it_has_not_tried():
    seat = explained("\n".join(["w" * 203, "wA" + "." * 199 + "Gw", "w" * 203]))
    assert seat.reason == "to win in 200 ticks, by a plan whose next 150 ticks it has tried again"


def test_nor_for_the_part_that_slow_calls_kept_it_from_trying():
    corridor = ["w" * 103, "wA" + "." * 99 + "Gw", "w" * 103]
    bats = ["w" + "b" * 101 + "w"] * 2 + ["w" * 103]
    seat = explained("\n".join(corridor + bats), "8000calls")
    said = re.fullmatch(r"to win in 100 ticks, by a plan whose next (\d+) ticks .*", seat.reason)
    assert said, seat.reason
    assert int(said[1]) <= 150 / 2


def explained(drawing, budget="2000calls", **options):
    seat = Seat("champion", start(drawing, **options), budget)
    seat.decide()
    return seat


@pytest.mark.parametrize(
    ("row", "reason"),
    [
        ("A..G", "to win in 3 ticks, by a plan that held in every trial"),
        ("A..c", "to take one coin in 3 ticks"),
        ("Ak..", "to collect key now"),
        ("A...", "to reach a new place now"),
        ("Awww", "to stay alive"),
    ],
)
def test_it_says_what_it_is_trying_to_do(row, reason):
    assert explained(f"wwwwwwwwww\nw{row}w..<w\nwwwwwwwwww").reason == reason


def test_it_shows_its_plan_as_far_as_its_goal_and_the_risk_of_each_action():
    seat = explained("wwwwwwwwww\nxA..cw..<w\nwwwwwwwwww")
    choice = seat.view(ActionValues)
    assert list(choice.plan) == [Action.RIGHT] * 3
    assert leaders(choice) == [Action.RIGHT]
    risks = {each.action: (each.value, each.marked) for each in choice.values}
    assert (risks[Action.LEFT], risks[Action.RIGHT]) == ((100, True), (0, False))
    assert set(seat.view(Marks, "States reached").cells) == {(column, 1) for column in range(5)}
    assert ["coin", 1, 1, "stays"] in seat.view(Table, "Stakes").rows


def test_the_board_gets_the_whole_route_of_a_plan_that_needs_its_luck():
    for seed in range(5):
        seat = Seat("champion", start(BATS), "5000calls", seed)
        seat.decide()
        choice = Summary(seat.driver, seat.state, BRIEF).evidence.choice
        assert seat.reason.startswith("to win in")
        assert choice.route[-1] == (11, 4)


def test_while_it_solves_it_shows_an_open_list():
    seat = explained(WAREHOUSE, "100calls")
    assert seat.reason.startswith("to think while the world waits")
    assert seat.view(OpenList).entries


def test_it_wins_among_the_bats():
    played = game(BATS)
    outcomes = [
        play(played, "champion", seed=seed, budget="3000calls").outcome for seed in range(10)
    ]
    assert outcomes.count("win") >= 9


@pytest.mark.long
def test_each_switch_turns_off_a_part_that_wins_games():
    def wins(drawing, spec, seeds):
        played = game(drawing, timeout=400)
        return sum(
            play(played, spec, seed=seed, budget="300calls").outcome == "win" for seed in seeds
        )

    assert wins(WAREHOUSE, "champion", range(3)) > wins(
        WAREHOUSE, "champion:solves=false", range(3)
    )
    assert wins(BATS, "champion", range(20)) > wins(BATS, "champion:guards=false", range(20))


def test_each_action_s_plan_is_compared_in_words_and_rated_in_the_table():
    seat = explained("wwwwwww\nw.A..cw\nwwwwwww")
    notes = {each.action: each.note for each in seat.view(ActionValues).values}
    assert notes.pop(Action.RIGHT) == "(best plan)"
    assert set(notes.values()) <= {"(weaker plan)", "(no good plan yet)", "(only a glance)", ""}
    options = seat.view(Table, "Options")
    ratings = {row[0]: row[options.columns.index("rating")] or 0 for row in options.rows}
    assert max(ratings, key=ratings.get) is Action.RIGHT
