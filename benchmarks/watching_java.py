"""What being watched costs a Java agent: its thread's time in the debugger, and with nobody looking.

python benchmarks/watching_java.py GAME LEVEL AGENT.java…
"""

import io
import sys
from collections.abc import Callable
from contextlib import redirect_stdout
from functools import partial
from pathlib import Path

from tickscope import load_game
from tickscope.agents import Limit
from tickscope.arena.driver import Decision
from tickscope.arena.java.loading import DEFAULT_BUDGET, load_java

GAMES = 12  # Of each agent. The first few go to the JIT compiler, and are given apart.
EARLY_GAMES = 2
TICKS = 40
BUDGET = Limit.parse(DEFAULT_BUDGET)


def milliseconds(agent: Path, game: str, level: str) -> list[tuple[float, float]]:
    """Watched and alone, in each game. Two copies decide by turns, and so meet the same machine."""
    watched, alone = (load_java(agent, "").new_driver({}, 1) for _ in range(2))
    totals = []
    for seed in range(GAMES):
        state = load_game(game).start(int(level), seed)
        seen = unseen = 0.0
        for tick in range(-1, TICKS):
            decide_watched = partial(watched.decide, record=True, probe=watched.new_probe("light"))
            order = 1 if tick % 2 else -1  # The second finds the processor's caches warm.
            both: list[Callable[..., Decision]] = [decide_watched, alone.decide]
            turns = both[::order]
            one, other = [decide(state, BUDGET, preparing=tick < 0) for decide in turns][::order]
            assert one.repeats(other)
            seen, unseen = seen + one.milliseconds, unseen + other.milliseconds
            if one.action is not None:
                state.advance(one.action)
            if state.outcome is not None:
                break
        totals.append((seen, unseen))
    return totals


def cost(totals: list[tuple[float, float]]) -> str:
    seen, unseen = map(sum, zip(*totals, strict=True))
    return f"{1 - unseen / seen:.0%} of {seen / len(totals):.1f} ms a game"


def main(game: str, level: str, *agents: str) -> None:
    print(f"| Agent | First {EARLY_GAMES} games | The rest |\n|---|---|---|")
    for agent in agents:
        with redirect_stdout(io.StringIO()):
            totals = milliseconds(Path(agent), game, level)
        print(f"| {agent} | {cost(totals[:EARLY_GAMES])} | {cost(totals[EARLY_GAMES:])} |")


if __name__ == "__main__":
    main(*sys.argv[1:])
