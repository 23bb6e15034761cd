"""Playing one trial in a worker process, so that whatever its agent does costs only that game."""

import signal
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path

from tickscope.agents import Limit
from tickscope.arena.experiments.plan import Entrant, Trial
from tickscope.arena.experiments.rows import Entry, Row, Run, Status, played_action
from tickscope.arena.failures import ArenaError, ArenaFailure, Failure
from tickscope.arena.file_uses import FileUse, fingerprint
from tickscope.arena.game_loop import Turn
from tickscope.arena.history import final_score
from tickscope.arena.lateness import competition
from tickscope.arena.workers.jobs import PlayGame, Position
from tickscope.arena.workers.journal import new_journal, read_journal
from tickscope.arena.workers.whole_game import OtherSource
from tickscope.arena.workers.worker import Worker
from tickscope.engine import Game, InputError, Source

_KILLED = (-signal.SIGTERM, -9)  # Windows has no name for SIGKILL.


@dataclass(frozen=True)
class Played:
    row: Row
    run: Run
    file_uses: list[FileUse]


def play_trial(trial: Trial, worker: Worker, working_folder: Path | None = None) -> Played:
    """Raises, and gives no row, for any failure that is not the agent's."""
    stops = worker.stops
    answer, turns = _ask(trial, worker, working_folder)
    was_killed = isinstance(answer, Failure) and answer.exit_status in _KILLED
    # A kill comes from outside, so it is only held against an agent the second time.
    # A file that changed during the game may be a cache, which is now filled.
    if worker.stops == stops and (was_killed or _changed_file(worker, working_folder)):
        answer, turns = _ask(trial, worker, working_folder)
        if path := _changed_file(worker, working_folder):
            raise InputError(
                f"The experiment has stopped: {path} changes whenever {trial.entrant.name} plays, "
                "and that agent reads it, so each game would depend on the ones before. "
                "Have the agent leave the file as it is, or write to another."
            )

    if isinstance(answer, OtherSource):
        raise code_changed(trial.entrant)
    if isinstance(answer, ArenaFailure):
        raise ArenaError(
            f"{answer.message}\nThe experiment has stopped at {trial.entrant.name} in "
            f"{trial.game.name}. That is no failure of the agent, so the game has no row."
        )
    entries = [Entry.of(turn) for turn in turns if not turn.verdict.disqualification]
    details = _encodable(answer.traceback) if isinstance(answer, Failure) else ""
    row = _row(trial, entries, *_ending(answer, turns))
    return Played(row, Run(decisions=entries, traceback=details), list(worker.file_uses))


def code_changed(entrant: Entrant) -> InputError:
    return InputError(
        f"The code of {entrant.name} is not what the experiment started with. "
        "Put it back, or start again in another folder."
    )


def _ask(trial: Trial, worker: Worker, working_folder: Path | None) -> tuple[object, list[Turn]]:
    entrant, game = trial.entrant, trial.game
    start = Position(game.rules_source(), game.level_source(trial.level), trial.seed, b"")
    with new_journal() as journal:
        job = PlayGame(
            start,
            entrant.spec,
            Limit.parse(entrant.budget),
            competition,
            journal,
            source_hash=entrant.source_hash,
            working_folder=working_folder,
        )
        answer = worker.ask(job)
        return answer, [record for record in read_journal(journal) if isinstance(record, Turn)]


def _changed_file(worker: Worker, working_folder: Path | None) -> Path | None:
    """One that is no longer as the latest game found it."""
    for use in worker.file_uses:
        if use.fingerprint != fingerprint((working_folder or Path()) / use.path, use.access):
            return use.path
    return None


def _row(trial: Trial, entries: list[Entry], status: Status, problem: str) -> Row:
    moves = entries[1:]
    state = _game(trial.game.rules_source()).start(trial.game.level_source(trial.level), trial.seed)
    state.follow([played_action(move) for move in moves])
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


def _ending(answer: object, turns: list[Turn]) -> tuple[Status, str]:
    if isinstance(answer, Failure):
        return "hung" if answer.stopped else "crashed", answer.message
    reason = turns[-1].verdict.disqualification
    return "disqualified" if reason else "finished", reason


def _encodable(text: str) -> str:
    """An exception's message may hold lone surrogates."""
    return text.encode(errors="replace").decode()


@lru_cache(maxsize=256)
def _game(rules: Source) -> Game:
    return Game(Path(rules.name).stem, rules)
