"""What the probe reads of Java agents. test_java_probe.py runs these."""

import math
import shutil
import subprocess
import time
from dataclasses import replace
from functools import cache
from pathlib import Path

import jpype
import pytest

from tickscope import load_game
from tickscope.agents import Limit
from tickscope.arena.evidence.showing import BRIEF
from tickscope.arena.evidence.summary import conclude
from tickscope.arena.java.compiler import build, runtime_classes
from tickscope.arena.java.driver import JavaAgent, JavaDriver
from tickscope.arena.java.jdk import find_jdk
from tickscope.arena.java.jvm import runtime
from tickscope.arena.probing.probe import SiteCount, Stops
from tickscope.arena.probing.values import Ref
from tickscope.arena.variables.listing import list_variables
from tickscope.arena.variables.texts import Wording
from tickscope.engine import Action

FOLDER = Path(__file__).parent / "java" / "probed"
BUDGET = Limit.parse("100calls")
BREADTH_FIRST = ([1, 2, 3, 4, 5], "first")
DEPTH_FIRST = [1, 3, 7, 15, 31]


class Ended(BaseException):
    pass


@cache
def built():
    return build(FOLDER / "Agent.java")


def started(name, *, traced=True, made=None):
    driver = JavaDriver(JavaAgent(replace(made or built(), class_name=f"probed.{name}")), 1)
    state = load_game("pantry").start(0, 1)
    driver.decide(
        state, BUDGET, preparing=True, probe=driver.new_probe("light") if traced else None
    )
    return driver, state


def read(name, attention="thorough", made=None):
    driver, state = started(name, made=made)
    probe = driver.new_probe(attention)
    driver.decide(state, BUDGET, record=True, probe=probe)
    return probe.read()


def site_of(kind, method):
    sites = (each for each in read("Searches").sites if each.kind == kind)
    return next(each for each in sites if each.function == f"Searches.{method}")


def stopped(site, step, look, *, preparing=False):
    driver, state = started("Searches")
    if preparing:
        driver = JavaDriver(JavaAgent(driver.agent.build), 1)
    seen = []

    def on_reach(reached):
        seen.append(look(probe.read()))
        raise Ended

    probe = driver.new_probe("thorough", Stops(site, {step}, on_reach))
    with pytest.raises(Ended):
        driver.decide(state, BUDGET, record=True, probe=probe, preparing=preparing)
    [only] = seen
    return only, probe


def plain(value):
    if not isinstance(value, Ref):
        return value
    if value.kind == "map":
        return list(zip(map(plain, value.keys()), map(plain, value.items()), strict=True))
    if value.kind in ("sequence", "set"):
        return list(map(plain, value.items()))
    return {name: plain(each) for name, each in value.fields.items() if ".this" not in name}


@pytest.mark.parametrize("attention", ["light", "thorough"])
def test_takes_are_seen_however_the_list_is_kept(attention):
    takes = read("Searches", attention).takes
    found = {
        each.frame.function.removeprefix("Searches."): (
            (list(each.taken), each.end),
            sorted(each.collection.items()),
        )
        for each in takes
    }
    late, deep = [6, 7, 8, 9, 10, 11], [2, 6, 14, 30, 62, 63]
    assert found == {
        "byQueue": (BREADTH_FIRST, late[:4]),
        "byException": (BREADTH_FIRST, late[:4]),
        "byIndex": (BREADTH_FIRST, late),
        "byArray": (BREADTH_FIRST, late),
        "byIterator": (([1, 2, 3, 4, 5], "anywhere"), late),
        "byOwnHeap": (([1, 2, 3, 4, 5], "anywhere"), late),
        "byStack": ((DEPTH_FIRST, "last"), deep),
        "bySubclass": ((DEPTH_FIRST, "last"), deep),
        "byField": ((DEPTH_FIRST, "first"), deep),
        "byHeap": ((DEPTH_FIRST, "heap"), deep),
        "byRing": ((["a", "b", "c"], "first"), ["d"]),
    }
    assert {(each.count, each.first_size) for each in takes} == {(5, 1), (3, 4)}
    assert {each.variable for each in takes} == {"open", "open.items", "this.kept", "ring"}


@pytest.mark.parametrize("attention", ["light", "thorough"])
def test_a_call_keeps_its_variables_after_a_return_or_an_exception(attention):
    frames = {each.function: each for each in read("Searches", attention).frames}
    returned, thrown = frames["Searches.byQueue"], frames["Searches.byException"]
    variables = {name: plain(each) for name, each in returned.variables.items() if name != "this"}
    assert variables == {"open": [6, 7, 8, 9], "sum": 15, "isOdd": True, "n": 5, "part": 5}
    assert "return n" in returned.file.read_text().splitlines()[returned.line - 1]
    assert (plain(thrown.variables["open"]), thrown.has_returned) == ([6, 7, 8, 9], True)
    assert frames["Searches.descend"].variables["depth"] == 3


def test_steps_and_calls_are_counted_but_not_in_a_static_initialiser():
    counts = {(site.kind, site.function): each for site, each in read("Searches").sites.items()}
    assert counts["loop", "Searches.byQueue"] == SiteCount(4, 1, 0)
    assert counts["loop", "Searches.byField"] == SiteCount(10, 2, 0)
    assert counts["loop", "Searches.descend"] == SiteCount(14, 15, 14)
    assert counts["recursion", "Searches.descend"] == SiteCount(15, 0, 14)
    assert not any(function.startswith("Table.") for _, function in counts)


@pytest.mark.parametrize("method", ["byQueue", "byArray", "byIterator"])
@pytest.mark.parametrize(("step", "waiting"), [(0, [1]), (2, [3, 4, 5])])
def test_a_stop_comes_just_before_the_next_take(method, step, waiting):
    def look(reading):
        return plain(reading.takes[0].collection), reading.takes[0].count, reading.frames[0].line

    site = site_of("take", method)
    assert stopped(site, step, look)[0] == (waiting, step, site.line)


def test_a_stop_shows_the_running_calls_and_their_states():
    def look(reading):
        running = [each for each in reading.frames if not each.has_returned]
        state = running[0].variables["state"]
        return [each.variables.get("depth") for each in running], state.state, state.held_state()

    (depths, seen, held), _ = stopped(site_of("recursion", "descend"), 4, look)
    assert depths == [0, 1, 2, 3, None]
    assert (seen.path, seen.step) == ((Action.NIL, Action.NIL, Action.RIGHT), 3)
    assert (held.tick, held.avatar.x / held.block_size) == (3, seen.cell[0])


def test_variables_lists_only_the_locals_in_scope():
    def look(reading):
        state = load_game("pantry").start(0, 1)
        rows = list_variables(reading, state, {}, Wording(True)).rows
        listed = {row.label for row in rows if row.name.startswith("Searches.byQueue().")}
        return set(reading.frames[0].variables) - {"this"}, listed

    (kept, listed), _ = stopped(site_of("take", "byQueue"), 2, look)
    assert listed
    assert kept - listed == {"n", "part"}  # One is about to be declared, and one has ended.


def test_a_constructor_can_be_stopped():
    site = site_of("take", "byQueue")
    name, _ = stopped(site, 1, lambda reading: reading.agent.type_name, preparing=True)
    assert name == "Searches"


def test_a_stop_ends_an_agent_that_catches_everything():
    sites = [each for each in read("Searches").sites if each.function == "Searches.stubborn"]
    _, probe = stopped(max(sites, key=lambda site: site.line), 3, lambda reading: None)
    assert probe.read().agent.fields["swallowed"] == 1


def test_stops_cost_the_agent_no_time_and_change_nothing():
    def on_reach(step):
        reached.append(step)
        conclude(replace(recorded), driver, state, BRIEF)
        for frame in probe.read().frames:
            for value in frame.variables.values():
                if isinstance(value, Ref):
                    value.held_state()
        until = time.thread_time() + 0.02
        while time.thread_time() < until:
            pass

    site, reached = site_of("recursion", "descend"), []
    alone, state = started("Searches", traced=False)
    recorded = alone.decide(state, BUDGET, record=True)
    driver, _ = started("Searches")
    probe = driver.new_probe("thorough", Stops(site, range(10**12), on_reach))
    decision = driver.decide(state, BUDGET, record=True, probe=probe)
    assert reached == list(range(15))
    assert decision.repeats(recorded)
    assert driver.context.heat(50, 50, 100) == alone.context.heat(50, 50, 100)
    assert decision.milliseconds < 15 * 20


def test_only_the_debuggers_agents_have_hooks_and_no_checkpoint_holds_a_trace():
    sizes = []
    for traced in (False, True):
        driver, state = started("Searches", traced=traced)
        probe = driver.new_probe("thorough")
        driver.decide(state, BUDGET, probe=probe)
        assert bool(probe.read().sites) == traced
        sizes.append(runtime.Checkpoint.of(driver.agent.controller, 10_000).bytes())
    assert sizes[0] == sizes[1]


def test_a_probe_lets_go_of_its_objects_at_the_next_decision():
    site = site_of("take", "byQueue")
    driver, state = started("Searches")
    probe = driver.new_probe("thorough", Stops(site, {1}, lambda step: None))
    driver.decide(state, BUDGET, probe=probe)
    reading = probe.read()
    [stack] = (each.collection for each in reading.takes if each.collection.type_name == "Stack")
    objects = probe._reader.getClass().getDeclaredField("objects")
    objects.setAccessible(True)
    weak = jpype.JClass("java.lang.ref.WeakReference")(objects.get(probe._reader).get(stack.id))
    driver.decide(state, BUDGET)
    jpype.JClass("java.lang.System").gc()
    assert weak.get() is None


def test_reading_runs_none_of_the_agents_code():
    driver, state = started("Trapped")
    probe = driver.new_probe("none")
    driver.decide(state, BUDGET, record=True, probe=probe)
    fields = probe.read().agent.fields
    values = {name: plain(each) for name, each in fields.items()}

    keys = [{"super.n": 1, "n": n} for n in range(5)]
    assert math.isnan(values["grid"][0].pop())
    assert values.pop("many")[4998:] == [0, -(2**63)]
    assert values == {
        "unused": None,
        "mood": "CALM",
        "chain": [7],
        "lookup": [(keys[4], 0.25)],
        "endless": {"step": 2},
        "wrapped": {},
        "safelyWrapped": [7],
        "heap": [keys[1], keys[3], keys[2]],
        "sorted": keys[1:4],
        "part": {},
        "entry": {"key": "k", "value": Action.USE},
        "byAction": [(Action.LEFT, 0.5)],
        "grid": [[1], None],
        "bits": [0, 2],
        "place": {"x": 1, "y": 2},
        "captured": {"goal": 3},
        "events": {},
        "first": {},
        "ahead": {},
    }
    assert {fields[name].kind for name in ("wrapped", "part", "events")} == {"other"}
    assert fields["chain"].fields == {"label": "chain"}
    assert (fields["chain"].is_users, fields["place"].is_users) == (True, False)
    assert (fields["first"].state.path, fields["ahead"].state.path) == (None, (Action.DOWN,) * 2)
    assert probe.read().statics == {"Trapped.sprung": 0}


def test_a_jar_without_names_gives_slots(tmp_path):
    jdk = find_jdk()
    options = ["-g:lines", "-cp", runtime_classes(jdk), "-d", tmp_path / "classes"]
    subprocess.run([jdk.javac, *options, FOLDER / "Searches.java"], check=True)
    archive = Path(shutil.make_archive(str(tmp_path / "agent"), "zip", tmp_path / "classes"))
    made = build(archive.rename(archive.with_suffix(".jar")), "probed.Searches")
    takes = read("Searches", made=made).takes
    assert len(takes) == 11
    assert (takes[-1].variable, takes[-1].site.file) == ("local1", Path("probed/Searches.java"))


def test_explain_gives_views_and_changes_no_move():
    driver, state = started("Explaining")
    alone, _ = started("Explaining", traced=False)
    for tick in range(12):
        decision = driver.decide(state, BUDGET)
        assert decision.action is alone.decide(state, BUDGET).action
        evidence = conclude(decision, driver, state, BRIEF).evidence
        if tick < 2:
            values = [(each.action, each.value) for each in decision.values]
            assert values == [(Action.UP, -1), (Action.RIGHT, 0.5)]
            assert decision.numbers == {"asked": 1}
            assert [tuple(each) for each in evidence.marks[0].labels] == [(*state.avatar.cell, "7")]
        else:
            assert "int[] as a key" in evidence.error
        state.advance(decision.action)
