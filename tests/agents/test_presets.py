"""What every built-in agent promises. A new preset is tested by being listed."""

import pytest

from support.shared import SHARED, needs_shared
from support.tiny import DUEL_LEVEL, DUEL_RULES
from tickscope import Action, Game, load_game
from tickscope.agents.presets import PRESETS
from tickscope.agents.views import ActionValues
from tickscope.arena.evidence.choice import first_action_values, listed_values, views_of
from tickscope.arena.evidence.models import compress, decompress
from tickscope.arena.evidence.showing import BRIEF
from tickscope.arena.evidence.summary import Summary
from tickscope.arena.loading import load_preset
from tickscope.arena.workers.copying import FrozenCopy

from .playground import Seat, level, shared_games

every_preset = pytest.mark.parametrize("name", PRESETS)

CAVE = """
    wwwwwwwww
    w.c...b.w
    w.......w
    w..A.x.cw
    w.......w
    wwwwwwwww
"""
CAVE_WITH_EXIT = CAVE.replace("w.......w\n    www", "w......Gw\n    www")
in_both_caves = pytest.mark.parametrize("cave", [CAVE, CAVE_WITH_EXIT], ids=["endless", "exit"])


def outline(seat, decision):
    view = first_action_values(seat.driver)
    return decision.action, decision.counts, decision.calls, view.reason, listed_values(view)


def outlines(seat, ticks):
    found = []
    while len(found) < ticks and not seat.state.outcome:
        found.append(outline(seat, seat.step()))
    return found


def assert_explains(seat):
    evidence = Summary(seat.driver, seat.state, BRIEF).evidence
    assert not evidence.error, evidence.error
    assert decompress(compress(evidence)) == evidence


class Inspector:
    """Asks for the evidence at every question and at every mark."""

    def __init__(self, seat):
        self.seat = seat
        self.phases = set()

    def asked(self, share, answer):
        assert_explains(self.seat)

    def marked(self, phase):
        self.phases.add(phase)
        assert_explains(self.seat)


@every_preset
def test_it_has_a_title_and_a_summary_of_its_own(name):
    info = load_preset(name).info
    others = [load_preset(other).info for other in PRESETS if other != name]
    assert 20 < len(info.summary) <= 100
    assert info.summary not in [other.summary for other in others]
    assert info.title not in [other.title for other in others]


@every_preset
@in_both_caves
def test_a_seed_repeats_exactly(name, cave):
    first, second = (Seat(name, level(cave), "300calls", seed=7) for _ in range(2))
    assert outlines(first, 25) == outlines(second, 25)


@every_preset
def test_a_timed_run_repeats_from_its_counts(name):
    seat = Seat(name, level(CAVE), "100calls")
    seat.limit = seat.limit.parse("2ms")
    twin = FrozenCopy.of(seat.driver).thaw()
    for _ in range(3):
        decision = seat.decide()
        assert twin.decide(seat.state, seat.limit, counts=decision.counts).repeats(decision)
        seat.state.advance(Action.NIL)


@every_preset
@in_both_caves
def test_it_explains_at_every_moment_and_looking_changes_nothing(name, cave):
    watched = Seat(name, level(cave), "3iterations", watcher=Inspector)
    unwatched = Seat(name, level(cave), "3iterations")
    assert_explains(watched)
    for seat in (watched, unwatched):
        seat.limit = seat.limit.parse("12iterations")
    for _ in range(3):
        if watched.state.outcome:
            break
        decision = watched.decide()
        assert_explains(watched)
        assert isinstance(next(views_of(watched.agent)), ActionValues)
        assert watched.reason
        assert outline(watched, decision) == outline(unwatched, unwatched.step())
        watched.state.advance(decision.action)
    assert watched.watcher.phases <= set(watched.agent.pseudocode)


@every_preset
@in_both_caves
def test_a_checkpoint_plays_on_as_the_original_does(name, cave):
    original = Seat(name, level(cave), "300calls")
    original.play(2)
    restored = Seat(name, original.state.clone(), "1calls")
    restored.driver, restored.limit = FrozenCopy.of(original.driver).thaw(), original.limit
    assert outlines(restored, 22) == outlines(original, 22)


@pytest.mark.parametrize(
    "spec",
    [
        *(name for name in PRESETS if not load_preset(name).new_driver({}, 1).agent.remembers),
        "mcts-delta:reuse=false",
    ],
)
def test_an_agent_that_claims_to_remember_nothing_decides_alike_without_its_past(spec):
    veteran = Seat(spec, level(CAVE), "300calls")
    assert not veteran.agent.remembers
    for _ in range(8):
        newcomer = Seat(spec, level(CAVE), "300calls")
        newcomer.state = veteran.state
        assert outline(newcomer, newcomer.decide()) == outline(veteran, veteran.step())
        if veteran.state.outcome:
            break


@every_preset
def test_it_can_be_swapped_in_and_have_its_moves_overridden(name):
    state = level(CAVE.replace("b", "."))
    state.follow([Action.LEFT, Action.UP, Action.DOWN])
    seat = Seat(name, state, "200calls")
    for forced in (Action.NIL, Action.LEFT, Action.USE, Action.RIGHT):
        assert seat.decide().action in (*state.actions, Action.NIL)
        assert_explains(seat)
        state.advance(forced)


@every_preset
@pytest.mark.parametrize("budget", ["1calls", "1iterations"])
def test_the_least_budget_still_gives_a_move_and_a_reason(name, budget):
    seat = Seat(name, level(CAVE_WITH_EXIT), budget)
    assert seat.step().action in (*seat.state.actions, Action.NIL)
    assert seat.reason


def assert_plays_both_seats(name, game, ticks, budget):
    state = game.start(0, 1)
    seats = [Seat(name, state.for_seat(player), budget, seed=player) for player in (0, 1)]
    while state.tick < ticks and not state.outcome:
        actions = []
        for player, seat in enumerate(seats):
            seat.state = state.for_seat(player)
            actions.append(seat.decide(record=True).action)
            assert actions[-1] in (*seat.state.actions, Action.NIL), game.name
            assert_explains(seat)
        state.advance_all(actions)


@every_preset
def test_it_plays_a_duel_from_both_seats(name):
    assert_plays_both_seats(name, Game.from_text(DUEL_RULES, DUEL_LEVEL), 4, "60calls")


@every_preset
def test_it_plays_on_without_its_avatar(name):
    rules = DUEL_RULES.replace("SpriteCounter stype=red win=False,True", "")
    rules = rules.replace("A > floor red", "A > floor pit red")
    game = Game.from_text(rules, DUEL_LEVEL)
    after = game.start()
    after.advance(Action.NIL)
    assert (after.avatar.alive, after.outcome) == (False, None)
    assert_plays_both_seats(name, game, 3, "60calls")


@needs_shared
@pytest.mark.long
@every_preset
def test_it_plays_all_the_two_player_games_from_both_seats(name):
    paths = [path for path in SHARED.glob("2player/*.txt") if "_lvl" not in path.name]
    assert len(paths) == 60
    for path in sorted(paths):
        assert_plays_both_seats(name, load_game(path), ticks=3, budget="30calls")


def assert_plays(name, path, ticks, budget):
    seat = Seat(name, load_game(path).start(0, 1), budget)
    for _ in range(ticks):
        if seat.state.outcome:
            break
        action = seat.decide().action
        assert action in (*seat.state.actions, Action.NIL), path.stem
        assert_explains(seat)
        seat.state.advance(action)


@needs_shared
@every_preset
def test_it_plays_its_part_of_the_gvgai_games(name):
    """Each game meets a quarter of the presets here, and all of them in the long test."""
    games = shared_games()
    assert len(games) == 122
    for path in games[list(PRESETS).index(name) % 4 :: 4]:
        assert_plays(name, path, ticks=3, budget="40calls")


@needs_shared
@pytest.mark.long
@every_preset
def test_it_plays_all_the_gvgai_games(name):
    for path in shared_games():
        assert_plays(name, path, ticks=22, budget="100calls")
