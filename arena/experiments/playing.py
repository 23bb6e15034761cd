"""Playing one trial in a worker process, so that whatever its agent does costs only that game."""

import signal
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from tempfile import TemporaryDirectory

from tickscope.agents import Limit
from tickscope.arena.experiments.plan import Trial
from tickscope.arena.experiments.rows import Row, Run, Status, played_action
from tickscope.arena.failures import Failure
from tickscope.arena.recording import final_score
from tickscope.arena.workers.jobs import PlayGame, Position
from tickscope.arena.workers.whole_game import Entry, GameOver, OtherSource, read_journal
from tickscope.arena.workers.worker import Worker
from tickscope.engine import Game, InputError, Source

_KILLED = (-signal.SIGTERM, -9)  # Windows has no name for SIGKILL.


@dataclass(frozen=True)
class Played:
    row: Row
    run: Run


def play_trial(trial: Trial, worker: Worker) -> Played:
    answer, entries = _ask(trial, worker)
    was_killed = isinstance(answer, Failure) and answer.exit_status in _KILLED
    if was_killed and worker.pid is not None:  # Not by our own stop().
        # A kill comes from outside, so it is only held against an agent the second time.
        answer, entries = _ask(trial, worker)
    if isinstance(answer, OtherSource):
        raise InputError(
            f"The code of {trial.entrant.name} is not what the experiment started with. "
            "Put it back, or start again in another folder."
        )
    assert isinstance(answer, Failure | GameOver)
    details = _encodable(answer.traceback) if isinstance(answer, Failure) else ""
    return Played(_row(trial, answer, entries), Run(decisions=entries, traceback=details))


def _ask(trial: Trial, worker: Worker) -> tuple[object, list[Entry]]:
    entrant, game = trial.entrant, trial.game
    start = Position(game.rules_source(), game.level_source(trial.level), trial.seed, b"")
    budget = Limit.parse(entrant.budget)
    with TemporaryDirectory(prefix="tickscope-") as folder:
        journal = Path(folder, "journal")
        journal.touch()
        job = PlayGame(
            start, entrant.spec, entrant.parameters, entrant.source_hash, budget, journal
        )
        return worker.ask(job), read_journal(journal)


def _row(trial: Trial, answer: Failure | GameOver, entries: list[Entry]) -> Row:
    moves = entries[1:]
    state = _game(trial.game.rules_source()).start(trial.game.level_source(trial.level), trial.seed)
    state.follow([played_action(move) for move in moves])
    status, problem = _ending(answer)
    return Row(
        row=trial.row,
        agent=trial.entrant.name,
        game=trial.game.name,
        level=trial.level,
        seed=trial.seed,
        budget=trial.entrant.budget,
        outcome="win" if state.outcome == "win" else "loss",
        score=final_score(state),
        ticks=len(moves),
        calls=sum(move.calls for move in moves),
        overruns=sum(move.overran for move in moves),
        late=sum(move.late for move in moves) + (status == "disqualified"),
        status=status,
        problem=" ".join(_encodable(problem).split()),
    )


def _ending(answer: Failure | GameOver) -> tuple[Status, str]:
    if isinstance(answer, Failure):
        return "hung" if answer.stopped else "crashed", answer.message
    return "disqualified" if answer.disqualification else "finished", answer.disqualification


def _encodable(text: str) -> str:
    """An exception's message may hold lone surrogates."""
    return text.encode(errors="replace").decode()


@lru_cache(maxsize=256)
def _game(rules: Source) -> Game:
    return Game(Path(rules.name).stem, rules)
