"""Playing a game to its end in a worker, for experiments.

Each move goes into a journal file as it is made. The parent sees from the file's growth that no
tick hangs, and has the moves so far if the process dies.
"""

import json
import time
from dataclasses import dataclass
from pathlib import Path
from typing import BinaryIO, NamedTuple

import psutil

from tickscope.agents import Limit
from tickscope.agents.budget import OVERRUN, Counts
from tickscope.arena.driver import Decision, Driver
from tickscope.arena.episode import new_driver
from tickscope.arena.loading import load, load_file
from tickscope.arena.workers.jobs import PlayGame
from tickscope.arena.workers.time_machine import state_at
from tickscope.engine import Action, State


class Entry(NamedTuple):
    """One decision. The first of a game is the preparation, which has no action."""

    action: int | None
    counts: Counts
    calls: int
    milliseconds: float
    overran: bool
    late: bool  # If so, NIL was played in place of the action.


@dataclass(frozen=True)
class GameOver:
    disqualification: str = ""  # The reason, if the game ended that way.


@dataclass(frozen=True)
class OtherSource:
    """The agent's code is not the code that the job asked for. Nothing was played."""


def play_whole_game(job: PlayGame) -> GameOver | OtherSource:
    load_file.cache_clear()  # What a module remembers of one game must not reach the next.
    loaded = load(job.spec)
    if loaded.info.source_hash != job.source_hash:
        return OtherSource()
    driver = new_driver(loaded, job.parameters, job.position.seed)
    state = state_at(job.position)

    with job.journal.open("ab", buffering=0) as journal:
        decision, charged = _decide(driver, state, job.budget, preparing=True)
        allowed = job.budget.for_preparation().amount
        if charged > allowed:
            return GameOver(f"It took {charged:.0f} ms to prepare, and had {allowed} ms.")
        _note(journal, decision, late=False)

        while not state.outcome:
            decision, charged = _decide(driver, state, job.budget)
            assert decision.action is not None
            if charged > OVERRUN * job.budget.amount:
                return GameOver(
                    f"It took {charged:.0f} ms to move, and had {job.budget.amount} ms."
                )
            late = charged > job.budget.amount
            state.advance(Action.NIL if late else decision.action)
            _note(journal, decision, late=late)
    return GameOver()


def read_journal(journal: Path) -> list[Entry]:
    *whole_lines, _unfinished = journal.read_text().split("\n")
    return [Entry(*fields) for fields in json.loads(f"[{','.join(whole_lines)}]")]


def _decide(
    driver: Driver, state: State, budget: Limit, *, preparing: bool = False
) -> tuple[Decision, float]:
    """The decision, and the milliseconds that count against a time budget: 0 under any other."""
    if budget.unit != "ms":
        return driver.decide(state, budget, preparing=preparing), 0

    process = psutil.Process()
    waits, began = process.num_ctx_switches().voluntary, time.thread_time()
    decision = driver.decide(state, budget, preparing=preparing)
    working = (time.thread_time() - began) * 1000
    if process.num_ctx_switches().voluntary > waits:
        return decision, decision.milliseconds
    # It never waited by choice, so any time off the processor was the busy machine's fault.
    return decision, min(decision.milliseconds, working)


def _note(journal: BinaryIO, decision: Decision, *, late: bool) -> None:
    entry = Entry(
        decision.action,
        decision.counts,
        decision.calls,
        round(decision.milliseconds, 1),
        decision.overran,
        late,
    )
    journal.write(json.dumps(entry).encode() + b"\n")
