"""What is drawn of a path is what the agent simulated, and what is left out is said."""

import pytest

from support.tiny import LEVEL, RULES
from tickscope import Action, Agent, Game, Outcome
from tickscope.agents import Limit
from tickscope.agents.views import (
    ActionValues,
    Individual,
    Marks,
    Numbers,
    OpenEntry,
    OpenList,
    Population,
    Table,
)
from tickscope.app.screen.preview import show_preview
from tickscope.arena.driver import Driver
from tickscope.arena.evidence.futures import key_of, play_again
from tickscope.arena.evidence.models import compress, decompress
from tickscope.arena.evidence.showing import BRIEF, FULL
from tickscope.arena.evidence.summary import Summary
from tickscope.arena.loading import load
from tickscope.arena.specs import AgentSpec
from tickscope.engine import load_game

CRYPT = load_game("crypt")


def evidence_of(state, act=None, explain=lambda: None, depth=BRIEF):
    agent = Agent()
    agent.act, agent.explain = act or (lambda state, budget: Action.NIL), explain
    driver = Driver(agent, 1)
    driver.decide(state, Limit.parse("100000calls"), record=True)
    return decompress(compress(Summary(driver, state, depth).evidence))


def scene_of(state):
    return state.tick, state.score, tuple((each.id, each.x, each.y) for each in state.sprites())


def decisions(preset, seed, ticks):
    """Each state of a game of crypt, with the evidence of its decision."""
    state, budget = CRYPT.start(0, seed), Limit.parse("1000calls")
    driver = load(AgentSpec(preset)).new_driver({}, seed)
    driver.decide(state, budget, preparing=True)
    while state.tick < ticks and not state.outcome:
        decision = driver.decide(state, budget, record=True)
        yield state, Summary(driver, state, BRIEF).evidence
        state.advance(decision.action)


@pytest.mark.parametrize("copies_every", [1, 3, 100])
def test_a_future_is_played_again_exactly_however_often_it_was_copied(copies_every):
    start, ends = CRYPT.start(0, 4), []
    path = [Action.NIL, Action.UP, Action.NIL, Action.LEFT] * 3

    def act(state, budget):
        for _ in range(5):
            future = state
            for step, action in enumerate(path):
                future = future.clone() if step % copies_every else future.copy()
                future.advance(action)
            ends.append(scene_of(future))
        return Action.NIL

    evidence = evidence_of(start, act, lambda: Population([Individual(path, 0)]), FULL)
    lucks = evidence.futures[key_of(path)].lucks
    replayed = [play_again(start, path, luck)[0] for luck in lucks]
    assert sorted(map(scene_of, replayed)) == sorted(ends)
    assert len(set(ends)) > 1


def test_an_agent_cannot_choose_its_luck():
    with pytest.raises(PermissionError):
        evidence_of(CRYPT.start(), lambda state, budget: state._set_luck(1, 2))


def test_every_defeat_mark_has_a_future_that_died():
    outcomes = []
    for seed in range(1, 6):
        for state, evidence in decisions("mcts-raa-ndp", seed, 60):
            for value in filter(lambda value: value.marked, evidence.choice.values):
                preview = show_preview(state, CRYPT, [value.action], evidence)
                assert preview.simulated >= value.visits
                outcomes.append({future.board.outcome for future in preview.futures})
    assert all(Outcome.LOSS in each for each in outcomes)
    assert {None, Outcome.LOSS} in outcomes


def test_a_live_entry_of_astar_is_alive_at_the_end_of_its_whole_route():
    checked = 0
    for state, evidence in decisions("astar", 4, 20):
        (search,) = (view for view in evidence.views if hasattr(view, "entries"))
        assert len(search.route) == len(search.best)
        for entry in search.entries:
            if entry.status == "open" and entry.path:
                first = show_preview(state, CRYPT, entry.path, evidence).futures[0]
                assert (first.board.outcome, first.route[-1]) == (None, entry.cell)
                checked += 1
    assert checked > 50


def test_a_plan_that_died_on_the_way_keeps_that_future():
    game, genes = Game.from_text(RULES, LEVEL), [Action.DOWN, Action.UP, Action.UP]

    def act(state, budget):
        state.copy().follow(genes)
        return Action.NIL

    evidence = evidence_of(game.start(), act, lambda: Population([Individual(genes, 0)]))
    preview = show_preview(game.start(), game, genes, evidence)
    assert (preview.simulated, preview.lost, preview.futures[0].route) == (1, 1, [(1, 2)])
    assert show_preview(game.start(), game, [Action.UP], evidence).simulated == 0


def test_long_paths_are_whole():
    plan = [Action.UP] * 807 + [Action.RIGHT]

    def explain():
        yield ActionValues({}, plan=plan)
        yield OpenList([OpenEntry(plan, 808, 0)], best=plan)

    game = Game.from_text(RULES.replace("limit=29", "limit=1000"), LEVEL)
    evidence = evidence_of(game.start(), explain=explain)
    assert evidence.views[0].entries[0].path == plan
    assert (len(evidence.choice.route), evidence.choice.route[-1]) == (808, (2, 1))
    assert evidence.omissions == []


def test_what_is_left_out_is_said():
    def explain():
        yield ActionValues({}, plan=[Action.DOWN] * 808)
        yield Numbers(dict.fromkeys(map(str, range(13)), 0))
        yield Marks("many", lines=[[(1, 1)]] * 101, labels={(1, 1): "x" * 21})
        yield from [Table("wide", list("x" * 21), [])] * 30

    evidence = evidence_of(Game.from_text(RULES, LEVEL).start(), explain=explain)
    assert evidence.marks[0].labels[0][2].endswith("…")
    assert evidence.omissions == [
        "The plan has 808 steps. In the future that is drawn, the game ends after 1.",
        "Only the first 12 numbers are shown.",
        "Only the first 100 lines are shown.",
        "Only the first 20 columns of a table are shown.",
        "Only the first 24 views are shown.",
    ]


def test_tried_accounts_for_simulations_that_others_went_on_from():
    def act(state, budget):
        futures = [state.copy(), state.copy()]
        for _ in range(2):
            futures[0].advance(Action.UP)
            futures[1].advance(Action.LEFT)
        return Action.NIL

    evidence = evidence_of(Game.from_text(RULES, LEVEL).start(), act)
    assert evidence.views[0].note.startswith("Its 4 simulations make 2 action sequences")
    assert (evidence.views[0].nodes[0].visits, evidence.choice.visits_name) == (2, "sequences")
