"""Looking at a decision neither changes it nor misreports it, wherever the agent keeps its memory."""

import pytest

from support.server import Client, server_in_thread
from support.tiny import CORRIDOR, write_agent

# Each counts its decisions somewhere else, as `count()`.
MEMORIES = {
    "global": "n = 0\ndef count(agent):\n    global n\n    n += 1\n    return n",
    "late_global": "def count(agent):\n    globals()['n'] = globals().get('n', 0) + 1\n    return n",
    "class": "class A:\n    class B:\n        seen = []\n"
    "def count(agent):\n    A.B.seen.append(0)\n    return len(A.B.seen)",
    "own_class": "def count(agent):\n"
    "    type(agent).n = getattr(agent, 'n', 0) + 1\n    return agent.n",
    "closure": "def count(agent):\n"
    "    if not hasattr(agent, 'tally'):\n"
    "        n = 0\n"
    "        def tally():\n            nonlocal n\n            n += 1\n            agent.last = n\n"
    "        agent.tally = tally\n"
    "    agent.tally()\n    return agent.last",
    "default": "def count(agent, seen=[]):\n    seen.append(0)\n    return len(seen)",
    "neighbour": "def count(agent):\n    from store import seen\n"
    "    seen.append(0)\n    return len(seen)",
    "generator": "numbers = (n for n in range(1, 99))\ndef count(agent):\n    return next(numbers)",
}
COUNTING = """
    self.count = count(self)
    return Action.NIL
"""
SHOWING = """
    def explain(self):
        yield views.Table("Count", ["count"], [[str(self.count)]])
"""


@pytest.fixture(scope="module")
def url(tmp_path_factory):
    folder = tmp_path_factory.mktemp("agents")
    (folder / "store.py").write_text("seen = []")
    heads = MEMORIES | {
        "own_rng": "import numpy\nrng = numpy.random.default_rng()\n"
        "def count(agent):\n    return rng.random()",
        "imported_rng": "from random import random\ndef count(agent):\n    return random()",
        "clock": "import time\ndef count(agent):\n    return time.perf_counter_ns()",
    }
    files = [
        write_agent(folder, COUNTING, f"in_{name}.py", head=head, more=SHOWING)
        for name, head in heads.items()
    ]
    talking = """
        def __init__(self):
            print("made")
        def prepare(self, state, budget):
            print("prepared")
        def explain(self):
            print("explained")
            return []
    """
    act = "print('acted')\nreturn Action.NIL"
    files.append(write_agent(folder, act, "talks.py", head="print('imported')", more=talking))
    with server_in_thread(agents=files) as (url, _):
        yield url


def count_in(frame):
    return frame["evidence"]["views"][0]["rows"][0][0]


def look_at(client, tick, **fields):
    client.seek(tick, **fields)
    frame = client.whole()
    assert frame["detail_remark"] == ""
    return count_in(frame)


@pytest.mark.parametrize("place", MEMORIES)
def test_memory_is_as_if_nobody_had_looked(url, place):
    with Client(url) as client:
        client.open(CORRIDOR, f"in_{place}.py:Mine")
        for tick in (1, 2, 0, 3, 1, 4):
            assert look_at(client, tick) == str(tick + 1)


@pytest.mark.parametrize("place", ["own_rng", "imported_rng"])
def test_random_numbers_are_those_that_were_drawn(url, place):
    with Client(url) as client:
        client.open(CORRIDOR, f"in_{place}.py:Mine")
        first_visits = [look_at(client, tick) for tick in (1, 2, 3)]
        assert len(set(first_visits)) == 3
        assert [look_at(client, tick) for tick in (1, 2, 3)] == first_visits


def test_a_decision_that_cannot_be_repeated_shows_what_was_captured(url):
    with Client(url) as client:
        captured = count_in(client.open(CORRIDOR, "in_clock.py:Mine", tick=1))
        client.seek(2)
        client.seek(1)
        frame = client.whole()
        assert "decides differently" in frame["detail_remark"]
        assert count_in(frame) == captured


def test_every_print_is_kept(url):
    with Client(url) as client:
        frame = client.open(CORRIDOR, "talks.py:Mine", tick=1)
        assert frame["decision"]["output"].split() == ["acted", "explained"]
        assert "imported\nmade\nprepared" in str(client.timeline[0]).replace("\\n", "\n")


def test_a_failure_in_replaying_names_its_own_tick(tmp_path):
    agent = write_agent(tmp_path, "return Action.NIL")
    with server_in_thread(agents=[agent]) as (url, _), Client(url) as client:
        client.open(CORRIDOR, "mine.py:Mine", tick=20)
        write_agent(tmp_path, "print(state.tick)\n1 / (state.tick - 5)\nreturn Action.NIL")
        failure = client.until(lambda frame: frame["failure"])["failure"]
    assert (failure["tick"], failure["output"]) == (5, "5\n")
    assert "tick 5, which it was replaying" in failure["message"]
