"""What being watched costs an agent, in the debugger and with nobody looking.

A built-in agent is measured by its calls in 40 ms. A plain one, whose own search is looked for, does a
fixed amount of work and is measured by its CPU time.
"""

from itertools import cycle, permutations
from pathlib import Path
from statistics import median
from time import process_time

from tickscope import State, load_game, play
from tickscope.agents import Limit
from tickscope.arena.driver import Driver
from tickscope.arena.evidence.looking import Looking
from tickscope.arena.evidence.showing import BRIEF
from tickscope.arena.evidence.summary import Summary, keep_evidence
from tickscope.arena.loading import load_file, load_preset
from tickscope.arena.probing.probe import Attention
from tickscope.arena.specs import AgentSpec

GAMES = ["crypt", "blizzard", "skyfall"]
AGENTS = ["mcts", "astar", "ea"]
TICKS = 30
BUDGET = Limit.parse("40ms")
PLAIN_AGENTS = Path(__file__).with_name("plain_agents.py")
PLAIN_BUDGET = Limit.parse("2000calls")
ATTENTIONS: tuple[Attention, ...] = ("none", "light", "thorough")


def positions(game: str, agent: str) -> list[State]:
    return list(play(load_game(game), agent, budget="500calls").states())[:-1][:TICKS]


def ratio(game: str, agent: str) -> float:
    """Two copies of the agent decide the same positions by turns, and so meet the same machine."""
    states = positions(game, agent)
    watched, alone = (load_preset(agent).new_driver({}, 1) for _ in range(2))
    for driver in (watched, alone):
        driver.decide(states[0], Limit.parse("500calls"), preparing=True)
    ratios = []
    for state in states:
        seen = watched.decide(state, BUDGET, record=True)
        Summary(watched, state, BRIEF)
        unseen = alone.decide(state, BUDGET)
        # A* stops early when it has arrived, so rates are compared and not counts.
        ratios.append((seen.calls / seen.milliseconds) / (unseen.calls / unseen.milliseconds))
    return median(ratios)


def own_copy(name: str) -> Driver:
    """With code of its own, since Python tunes code as it runs and a probe disturbs that."""
    load_file.cache_clear()
    (agent,) = (each for each in load_file(PLAIN_AGENTS) if each.info.spec.name == name)
    return agent.new_driver({}, 1)


def seconds(driver: Driver, state: State, attention: Attention) -> tuple[float, float]:
    """Of CPU time: in the decision, and around it to set the probe and to find and keep the views."""
    began = process_time()
    probe = None if attention == "none" else driver.new_probe(attention)
    asked = process_time()
    decision = driver.decide(state, PLAIN_BUDGET, record=probe is not None, probe=probe)
    deciding = process_time() - asked
    if probe:
        keep_evidence(decision, driver, state, Looking(AgentSpec("", file=PLAIN_AGENTS), probe, {}))
    return deciding, process_time() - began - deciding


def plain_row(name: str) -> str:
    """Three copies of the agent decide the same positions by turns."""
    drivers = {attention: own_copy(name) for attention in ATTENTIONS}
    orders = cycle(permutations(ATTENTIONS))  # Whoever follows the finders meets a cold cache.
    rows = []
    for game in GAMES:
        for state in positions(game, "mcts"):
            times = {each: seconds(drivers[each], state, each) for each in next(orders)}
            (alone, _), (light, around), (thorough, _) = (times[each] for each in ATTENTIONS)
            rows.append((alone * 1000, light / alone - 1, around * 1000, thorough / alone))
    alone, light, around, thorough = map(median, zip(*rows, strict=True))
    return f"| {name} | {alone:.2f} ms | {light:+.0%} | {around:.1f} ms | {thorough:.1f}× |"


def main() -> None:
    print("| Agent |", " | ".join(GAMES), "|")
    print("|---" * (len(GAMES) + 1) + "|")
    for agent in AGENTS:
        print(f"| `{agent}` |", " | ".join(f"{1 - ratio(game, agent):.1%}" for game in GAMES), "|")
    print("\n| Agent | Alone | In play | Between ticks | In a replay |")
    print("|---" * 5 + "|")
    for plain in load_file(PLAIN_AGENTS):
        print(plain_row(plain.info.spec.name))


if __name__ == "__main__":
    main()
