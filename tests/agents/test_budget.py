import pytest

from support.tiny import LEVEL, RULES
from tickscope import Action, Game, InputError
from tickscope.agents import Limit
from tickscope.agents.budget import UNLIMITED, BudgetUsage
from tickscope.engine import SimulationContext


def open_budget(text, counts=()):
    context = SimulationContext()
    context.begin(1)
    state = Game.from_text(RULES, LEVEL).start().for_agent(context)
    usage = BudgetUsage(Limit.parse(text), context, counts)
    return usage, state


@pytest.fixture
def clock(monkeypatch):
    """Seconds, which pass only when a test says so."""
    now = [0.0]
    monkeypatch.setattr("tickscope.agents.budget.perf_counter", lambda: now[0])
    return now


@pytest.mark.parametrize(
    ("text", "clean"),
    [
        ("40ms", "40ms"),
        (" 10,000 Calls ", "10000calls"),
        ("1iteration", "1iterations"),
        ("2s", "2000ms"),
        ("40ms,first=5s", "40ms,first=5000ms"),
        ("1,000 calls , First = 20,000 calls ", "1000calls,first=20000calls"),
    ],
)
def test_limits_are_read_as_people_type_them(text, clean):
    assert str(Limit.parse(text)) == clean
    assert Limit.parse(clean) == Limit.parse(text)


@pytest.mark.parametrize(
    "text", ["", "40", "ms", "-5calls", "0calls", "1,5ms", "0.5s", "999999999calls"]
)
def test_other_limits_are_refused(text):
    with pytest.raises(InputError, match="budget"):
        Limit.parse(text)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("40ms,first=", "not a budget"),
        ("first=5s", "not a budget"),
        ("40ms,first=5s,first=6s", "not a budget"),
        ("40ms,first=100calls", "must be in ms too"),
        ("40ms,first=0ms", "from 1 to"),
        ("40ms,first=251s", "limit of 250,000 ms"),
    ],
)
def test_a_wrong_allowance_is_refused_with_its_cause(text, cause):
    with pytest.raises(InputError, match=cause):
        Limit.parse(text)


@pytest.mark.parametrize(
    ("text", "preparation", "first_move"),
    [("40ms", "1000ms", "40ms"), ("100calls,first=900calls", "900calls", "900calls")],
)
def test_the_allowance_is_for_the_preparation_and_the_first_move(text, preparation, first_move):
    limit = Limit.parse(text)
    assert limit.for_preparation() == Limit.parse(preparation)
    assert limit.for_first_move() == Limit.parse(first_move)


def test_an_advance_is_one_call_and_a_copy_none():
    usage, state = open_budget("10calls")
    for _ in usage.budget:
        state.copy().copy().follow([Action.UP] * 3)
    assert (usage.iterations, usage.context.calls) == (3, 9)


@pytest.mark.parametrize("calls", range(50, 80))
def test_a_loop_stays_within_its_calls_though_its_iterations_grow(calls):
    usage, state = open_budget(f"{calls}calls")
    for turn in usage.budget:
        state.copy().follow([Action.UP] * (6 + turn // 2))
    assert calls - 15 < usage.context.calls <= calls


def test_a_share_knows_its_calls_and_spares_those_asked_for():
    usage, state = open_budget("20calls")
    state.copy().follow([Action.UP] * 3)
    assert usage.budget.calls_left == 17
    assert usage.budget.share("half", 0.5).calls_left == 10
    assert usage.budget.share("rest", 1, spare_calls=5).calls_left == 12


def test_a_budget_of_another_unit_does_not_limit_calls():
    usage, _ = open_budget("20iterations")
    share = usage.budget.share("all", 1, spare_calls=5)
    assert share.calls_left == UNLIMITED
    assert len(list(share)) == 20


def test_an_iteration_without_calls_costs_one():
    usage, _ = open_budget("25calls")
    assert list(usage.budget) == list(range(25))


def test_shares_split_the_budget_and_never_outlast_it():
    usage, _ = open_budget("50iterations")
    assert len(list(usage.budget.share("explore", 0.4))) == 20
    assert len(list(usage.budget.share("search", 1))) == 30
    assert len(list(usage.budget.share("late", 0.5))) == 1
    assert usage.counts == (("", 0), ("explore", 20), ("search", 30), ("late", 1))


def test_a_large_iteration_is_refused_if_it_would_not_fit():
    usage, state = open_budget("10calls")
    while usage.budget.again(calls=4):
        state.copy().follow([Action.UP] * 4)
    assert usage.context.calls == 8


def test_a_time_budget_stops_before_it_is_late(clock):
    usage, _ = open_budget("40ms")
    for _ in usage.budget:
        clock[0] += 0.003
    assert 30 <= usage.milliseconds < 40


def test_recorded_counts_repeat_a_timed_decision_whatever_the_clock_says(clock):
    usage, _ = open_budget("40ms", counts=[("", 0), ("explore", 7), ("search", 3)])
    for name in ("explore", "search"):
        for _ in usage.budget.share(name, 0.5):
            clock[0] += 10
    assert usage.counts == (("", 0), ("explore", 7), ("search", 3))
