"""The probe sees what a Python agent really did, and leaves it as it was."""

import contextlib
import dis
import inspect
import sys
import traceback
import types

import pytest

from support.finding import AGENTS
from tickscope.arena.probing.probe import Stops
from tickscope.arena.probing.python_code import codes_within
from tickscope.arena.probing.python_patching import Switch, with_switches
from tickscope.arena.probing.python_probe import PythonProbe
from tickscope.engine import SimulationContext

TAKERS = types.ModuleType("takers")
exec(compile((AGENTS / "takers.py").read_text(), AGENTS / "takers.py", "exec"), vars(TAKERS))

ENDS = {
    "deque_popleft": "first",
    "list_pop_zero": "first",
    "stack_until_empty": "last",
    "heap_on_several_lines": "heap",
    "heap_by_another_name": "heap",
    "priority_queue": "heap",
    "least_of_a_set": "anywhere",
    "least_of_a_dict": "anywhere",
    "oldest_of_an_ordered_dict": "first",
    "sorted_anew": "first",
    "sorted_through_another_variable": "last",
    "sliced": "first",
    "sliced_and_joined": "first",
    "unpacked": "first",
    "filtered": "anywhere",
    "either_end": "first",
    "bound_method": "first",
    "walked_while_it_grows": "first",
    "walked_with_a_loop_first": "first",
    "walked_by_an_index": "first",
    "in_a_generator": "first",
    "own_heap": "anywhere",
    "own_swapping_heap": "anywhere",
    "own_heap_from_one": "anywhere",
    "wrapped_heap": "heap",
    "wrapped_stack": "last",
}
ONLY_THOROUGH = {
    "heap_by_another_name",
    "filtered",
    "bound_method",
    "walked_while_it_grows",
    "walked_with_a_loop_first",
    "walked_by_an_index",
}


class Holder:
    def __init__(self, function):
        self.function = function


def probed(function, *arguments, attention="thorough", stops=None):
    """A reading after the call, and one at each stop."""
    seen = {}
    stops = stops and Stops(*stops, lambda step: seen.update({step: frozen(probe.read())}))
    probe = PythonProbe(Holder(function), SimulationContext(), attention, stops)
    with probe.watching():
        function(*arguments)
    return (probe.read(), seen) if stops else probe.read()


def frozen(reading):
    """What a test needs of a reading, which is good only until the agent runs on."""
    takes = [(each.count, each.collection.size) for each in reading.takes]
    # The innermost frame is that of the test's own call back.
    return types.SimpleNamespace(takes=takes, frame=reading.frames[1])


def cells(values):
    return [tuple(value.items()) for value in values]


def counts(reading, kind="loop"):
    found = {site.line: count for site, count in reading.sites.items() if site.kind == kind}
    return [(found[line].entries, found[line].steps) for line in sorted(found)]


@pytest.mark.parametrize("name", ENDS)
def test_each_take_is_seen(name):
    took = []
    (takes,) = probed(getattr(TAKERS, name), took).takes
    assert len(took) == 12
    assert (takes.count, cells(takes.taken)) == (12, took)
    assert (takes.end, takes.first_size, takes.collection.size) == (ENDS[name], 1, 0)
    assert takes.variable in ("todo", "todo.items")
    assert "seen" in takes.frame.variables
    assert takes.site.function == takes.frame.function


@pytest.mark.parametrize("name", ENDS)
def test_a_stop_comes_just_before_the_next_take(name):
    function = getattr(TAKERS, name)
    site = probed(function, []).takes[0].site
    _, seen = probed(function, [], stops=(site, {0, 1, 5}))
    assert [seen[step].takes[0][0] for step in (0, 1, 5)] == [0, 1, 5]
    assert [seen[step].takes[0][1] for step in (0, 1)] == [1, 2]
    assert seen[5].frame.function == site.function
    assert (seen[5].frame.line, seen[5].frame.has_returned) == (site.line, False)


@pytest.mark.parametrize("name", sorted(ENDS.keys() - ONLY_THOROUGH))
def test_a_light_probe_has_the_same_search_without_its_counts(name):
    function, took, alone = getattr(TAKERS, name), [], []
    code = function.__code__
    function(alone)
    for _ in range(2):  # Its hooks are set anew for each decision.
        took.clear()
        light = probed(function, took, attention="light")
        (takes,), (whole,) = light.takes, probed(function, []).takes
        assert (takes.site, takes.variable) == (whole.site, whole.variable)
        assert (takes.count, takes.collection.size, light.sites) == (None, 0, {})
        assert cells(takes.taken) in ([], [(0, 0)])
        assert takes.frame.variables["seen"].size == 11
    assert took == alone
    assert function.__code__ is code


@pytest.mark.parametrize("attention", ["light", "thorough"])
def test_of_several_searches_the_latest_is_kept(attention):
    def search(start):
        todo = [start]
        while todo:
            if (number := todo.pop()) % 10 < 3:
                todo.append(number + 1)

    def decide():
        for start in (10, 20, 30):
            search(start)

    reading = probed(decide, attention=attention)
    assert [frame.function.split(".")[-1] for frame in reading.frames] == ["decide", "search"]
    assert reading.frames[1].variables["start"] == 30
    assert reading.takes[0].taken == ([30] if attention == "light" else [30, 31, 32, 33])


def test_a_heap_with_a_loop_of_its_own_has_the_frame_of_its_search():
    took = []
    (takes,) = probed(TAKERS.lazy_heap, took).takes
    assert (cells(takes.taken), takes.frame.function) == (took, "with_a_class")


def test_a_light_probe_keeps_a_heap_whose_method_it_has_let_go(monkeypatch):
    monkeypatch.setattr("tickscope.arena.probing.python_sampler._MAX_CALLS", 3)
    (takes,) = probed(TAKERS.lazy_heap, [], attention="light").takes
    assert (cells(takes.taken), takes.frame.function) == ([(0, 0)], "with_a_class")


def test_a_loop_on_one_line_has_all_its_takes():
    namespace = {}
    exec("def drain(todo):\n    while todo: todo.pop()", namespace)
    assert probed(namespace["drain"], [1, 2, 3]).takes[0].taken == [3, 2, 1]


def test_a_decision_that_is_too_long_to_trace_is_still_sampled(monkeypatch):
    monkeypatch.setattr("tickscope.arena.probing.python_tracer._MAX_STEPS", 100)

    def decide():
        for _ in range(200):
            pass
        TAKERS.deque_popleft([])

    reading = probed(decide)
    assert (reading.sites, reading.takes[0].count, reading.takes[0].variable) == ({}, None, "todo")


def test_a_collection_that_is_cleared_begins_another_search():
    def decide():
        todo = []
        for start in (10, 20):
            todo.clear()
            todo += [start, start + 1]
            todo.pop()

    assert probed(decide).takes[0].taken == [21]


def test_turns_of_every_kind_of_loop_are_counted():  # noqa: C901
    def loops():  # noqa: C901
        for number in range(5):
            if number % 2:
                continue
            squares = [each * each for each in range(3) for _ in range(2)]
        while number:
            number -= 1
            if number == 2:
                continue
            squares.append(number)
        while True:
            number += 1
            if number == 4:
                break
        for _ in range(2):
            for divisor in (0, 1, 0):
                try:
                    number //= divisor
                except ZeroDivisionError:
                    number += 1
        while (
            number < 100  # On several lines.
            and squares
        ):
            number *= 2

    assert counts(probed(loops)) == [(1, 5), (1, 4), (1, 3), (1, 2), (2, 6), (1, 4)]


def test_a_stop_in_a_loop_comes_between_its_turns():
    def loop():
        done = 0
        while done < 5:
            done += 1

    (site,) = probed(loop).sites
    _, seen = probed(loop, stops=(site, range(10**9)))
    assert {step: each.frame.variables["done"] for step, each in seen.items()} == {
        step: step for step in range(6)
    }


def test_calls_of_a_recursion_are_counted_however_deep():
    def down(depth):
        return depth and down(depth - 1)

    room = sys.getrecursionlimit() - len(inspect.stack(0)) - 20
    limit = sys.getrecursionlimit()
    assert counts(probed(down, room), "recursion") == [(1, room + 1)]
    assert sys.getrecursionlimit() == limit


def test_reading_at_every_step_disturbs_no_variable():
    def decide(result):
        total = 0

        def add(number):
            nonlocal total
            for _ in range(2):
                total += number

        for number in range(4):
            add(sum([each for each in range(number)]))  # noqa: C416
        result.append(total)

    result = []
    for site in probed(decide, []).sites:
        probed(decide, result, stops=(site, range(100)))
    assert result == [8, 8]


@pytest.mark.parametrize("attention", ["light", "thorough"])
def test_another_tracer_goes_on_afterwards(attention):
    def tracer(frame, event, argument):
        return None

    earlier = sys.gettrace()
    sys.settrace(tracer)
    try:
        assert probed(TAKERS.deque_popleft, [], attention=attention).takes
        assert sys.gettrace() is tracer
    finally:
        sys.settrace(earlier)


def test_an_agents_own_tracer_is_kept_and_its_counts_are_unknown():
    def tracer(frame, event, argument):
        return None

    def decide():
        todo = [1, 2, 3]
        while todo:
            todo.pop()
            sys.settrace(tracer)

    earlier = sys.gettrace()
    try:
        reading = probed(decide)
        assert sys.gettrace() is tracer
    finally:
        sys.settrace(earlier)
    assert (reading.sites, reading.takes[0].count) == ({}, None)


@pytest.mark.parametrize("attention", ["light", "thorough"])
def test_an_error_has_its_own_line(attention):
    def decide():
        todo = [1]
        while True:
            todo.pop()

    with pytest.raises(IndexError) as raised:
        probed(decide, attention=attention)
    assert traceback.extract_tb(raised.tb)[-1].line == "todo.pop()"


@pytest.mark.parametrize("attention", ["light", "thorough"])
def test_released_variables_are_finalised_at_once(attention):
    closed = []

    class Log:
        def __del__(self):
            closed.append(True)

    def decide():
        todo = [Log(), Log()]
        for _ in range(1):
            todo.pop()

    probe = PythonProbe(Holder(decide), SimulationContext(), attention, None)
    with probe.watching():
        decide()
    assert probe.read().takes
    probe.release()
    assert closed == [True, True]


def test_statics_are_those_that_the_agents_code_names():
    cell = {"__name__": "__main__"}
    source = "TABLE = {}\nearlier_tree = [1]\nclass Mine:\n    count = 3\n    def act(self): TABLE"
    exec(compile(source, "<cell>", "exec"), cell)
    with pytest.MonkeyPatch.context() as patch:
        patch.setitem(sys.modules, "__main__", types.ModuleType("__main__"))
        statics = PythonProbe(cell["Mine"](), SimulationContext(), "none", None).read().statics
    assert statics.keys() == {"TABLE", "Mine.count"}


@pytest.mark.skipif(sys.version_info >= (3, 12), reason="only Python 3.11 has its code patched")
@pytest.mark.parametrize("module", [contextlib, traceback])
def test_patched_code_is_the_same_but_for_its_hooks(module):
    def outline(code):
        kept, hook = [], 0
        for each in dis.get_instructions(code):
            hook = hook or 5 * (type(each.argval) is Switch)
            if each.opname not in ("EXTENDED_ARG", "NOP"):
                kept += [] if hook else [each]
                hook = max(0, hook - 1)

        def number(offset):
            return sum(each.offset < offset for each in kept)

        instructions = [
            (op.opname, op.positions, number(op.argval) if op.opcode in dis.hasjrel else op.arg)
            for op in kept
        ]
        handlers = [
            (number(each.start), number(each.end), number(each.target), each.depth, each.lasti)
            for each in dis.Bytecode(code).exception_entries
        ]
        return instructions, handlers

    for code in codes_within(compile(inspect.getsource(module), "module", "exec")):
        loads = [each.offset for each in dis.get_instructions(code) if each.opname == "LOAD_FAST"]
        patched = with_switches(code, Switch(0), {offset: Switch(1) for offset in loads})
        assert len(patched.co_code) > len(code.co_code)
        assert outline(patched) == outline(code)
