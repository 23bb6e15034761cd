"""How often Review's first mistake is a blunder that was planted in a game.

    python benchmarks/blunders.py [--seed N] [--levels N] [--kinds corner,death,sound] [GAME ...]

The champion wins a level, with more budget than it has as a judge. Its moves are then cut at a random
tick, and a blunder follows. What counts as a blunder owes nothing to the judge:

corner  A walk that moves nothing, and a push of a box into a corner of walls. Random moves follow.
death   A move that ends the game at once, and does so with at least a quarter of all luck.
sound   No blunder: the whole win, in which there should be no mistake.
"""

import argparse
import random
import time
from collections import Counter, deque
from collections.abc import Iterator
from dataclasses import dataclass

from tickscope import Action, Outcome, State, load_game, play
from tickscope.arena.exhaustive_search import after, choices
from tickscope.arena.history import History
from tickscope.arena.moves import JointMove, Move
from tickscope.arena.review.judging.judge import Judge
from tickscope.arena.workers.in_process_host import InProcessHost
from tickscope.engine import Catalogue

BUDGET = "3000calls,first=1000000calls"
TICKS = 300  # Of a game with a box in a corner.
SAMPLES = 100
BOXES = ("box", "boxin", "crate")
BOX_PUZZLES = ("cargo", "sokoban", "realsokoban")  # In which every box must reach a goal.


@dataclass(frozen=True)
class Case:
    actions: list[Action]
    blunder: int | None


def cells_of(state: State, *types: str) -> set[tuple[int, int]]:
    return {sprite.cell for sprite in state.sprites() if sprite.type in types}


def push_into_corner(start: State) -> list[Action] | None:
    walls, goals = cells_of(start, "wall"), cells_of(start, "hole")
    boxes = cells_of(start, *BOXES)
    waiting, seen = deque([(start, list[Action]())]), {start.avatar.cell}
    while waiting:
        state, walk = waiting.popleft()
        for action in state.actions:
            future = after(state, action)
            moved = cells_of(future, *BOXES) ^ boxes
            for x, y in moved - boxes - goals:
                if {(x - 1, y), (x + 1, y)} & walls and {(x, y - 1), (x, y + 1)} & walls:
                    return [*walk, action]
            if not (moved or future.outcome or future.avatar.cell in seen):
                seen.add(future.avatar.cell)
                waiting.append((future, [*walk, action]))
    return None


def corner(won: History, rng: random.Random) -> Iterator[Case]:
    if won.game.name not in BOX_PUZZLES:
        return
    for tick in rng.sample(range(won.ticks), won.ticks):
        state = won.state_at(tick)
        is_at_rest = after(state, Action.NIL).key() == state.key()
        if is_at_rest and (push := push_into_corner(state)):
            actions = won.actions[:tick] + push
            state.follow(push)
            while state.tick < TICKS and not state.outcome:
                actions.append(rng.choice(state.actions))
                state.advance(actions[-1])
            yield Case(actions, tick + len(push) - 1)


def death(won: History, rng: random.Random) -> Iterator[Case]:
    for tick in rng.sample(range(won.ticks), won.ticks):
        state = won.state_at(tick)
        for action in choices(state):
            if after(state, action).outcome is not Outcome.LOSS:
                continue
            losses = sum(
                after(state.copy(), action).outcome is Outcome.LOSS for _ in range(SAMPLES)
            )
            if losses >= SAMPLES / 4:
                yield Case([*won.actions[:tick], action], tick)


def sound(won: History, rng: random.Random) -> Iterator[Case]:
    yield Case(won.actions, None)


def is_judged_right(won: History, case: Case) -> bool:
    history = History(won.game, won.level, won.seed)
    history.branch.moves += [JointMove(Move(action)) for action in case.actions]
    judge, began = Judge(history), time.process_time()
    for _ in judge.work(InProcessHost()):
        pass
    found = judge.mistakes[0].tick if judge.mistakes else None
    print(
        f"{case.blunder} of {history.ticks}, found {found} in {time.process_time() - began:.1f} s."
    )
    print(f"    {judge.verdict}", flush=True)
    return found == case.blunder


def main() -> None:
    kinds = {each.__name__: each for each in (corner, death, sound)}
    parser = argparse.ArgumentParser(description=__doc__)
    for_one = [each.name for each in Catalogue().entries if each.players() == 1]
    parser.add_argument("games", nargs="*", default=for_one)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--levels", type=int, default=1, help="how many of each game")
    parser.add_argument("--kinds", default=",".join(kinds))
    options = parser.parse_args()
    right, tried = Counter[str](), Counter[str]()
    for game in map(load_game, options.games):
        rng = random.Random(f"{game.name} {options.seed}")
        for level in rng.sample(game.levels, options.levels):
            won = play(game, "champion", level, options.seed, BUDGET, explain=False)
            for kind in options.kinds.split(",") if won.outcome is Outcome.WIN else []:
                if case := next(kinds[kind](won, rng), None):
                    print(f"{game.name}:{level} {kind}:", end=" ")
                    right[kind] += is_judged_right(won, case)
                    tried[kind] += 1
    for kind, count in tried.items():
        print(f"{kind}: {right[kind]} of {count} right")


if __name__ == "__main__":
    main()
