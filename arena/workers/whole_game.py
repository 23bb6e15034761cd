"""Playing a game to its end in another process than the one that wants its result."""

from dataclasses import dataclass

from tickscope.agents import Limit
from tickscope.arena.game_loop import play_turns
from tickscope.arena.loading import load, new_driver
from tickscope.arena.workers.jobs import PlayGame
from tickscope.arena.workers.journal import AgentLoaded, append_to_journal
from tickscope.arena.workers.time_machine import state_at


@dataclass(frozen=True)
class GameOver:
    """The journal has the whole game."""


@dataclass(frozen=True)
class OtherSource:
    """The agent's code is not the code that the job asked for. Nothing was played."""


def play_whole_game(job: PlayGame) -> GameOver | OtherSource:
    loaded = load(job.spec)
    if job.source_hash not in (None, loaded.info.source_hash):
        return OtherSource()
    parameters = loaded.info.changed(job.spec.parameters)
    append_to_journal(job.journal, AgentLoaded(loaded.info, parameters))

    driver = new_driver(loaded, parameters, job.position.seed)
    budget = job.budget or Limit.parse(loaded.info.budget)
    for turn in play_turns(driver, state_at(job.position), budget, job.rules, explain=job.explain):
        append_to_journal(job.journal, turn)
    return GameOver()
