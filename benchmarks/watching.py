"""What being watched costs an agent: its iterations in 40 ms in the debugger, and with nobody looking."""

from statistics import median

from tickscope import load_game, play
from tickscope.agents import Limit
from tickscope.arena.evidence.summary import BRIEF, Summary
from tickscope.arena.loading import load_preset

GAMES = ["crypt", "blizzard", "skyfall"]
AGENTS = ["mcts", "astar", "ea"]
TICKS = 30
BUDGET = Limit.parse("40ms")


def ratio(game: str, agent: str) -> float:
    """Two copies of the agent decide the same positions by turns, and so meet the same machine."""
    states = list(play(load_game(game), agent, budget="500calls").states())[:-1][:TICKS]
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


def main() -> None:
    print("| Agent |", " | ".join(GAMES), "|")
    print("|---" * (len(GAMES) + 1) + "|")
    for agent in AGENTS:
        print(f"| `{agent}` |", " | ".join(f"{1 - ratio(game, agent):.1%}" for game in GAMES), "|")


if __name__ == "__main__":
    main()
