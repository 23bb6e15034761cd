"""Playing one trial in a worker process, so that whatever its agent does costs only that game."""

import signal
from dataclasses import dataclass, field
from pathlib import Path

from tickscope.agents import Limit
from tickscope.arena.experiments.agent_files import FilesChangedError
from tickscope.arena.experiments.experiment import AgentConfig, Trial
from tickscope.arena.experiments.rows import GameFile, Row, Status
from tickscope.arena.failures import AgentError, ArenaError, ArenaFailure, Failure, SourceChanged
from tickscope.arena.file_uses import FileUse, fingerprint
from tickscope.arena.game_loop import Turn
from tickscope.arena.host import GameEvent, GameRequest, GameSoFar, Printed
from tickscope.arena.lateness import competition
from tickscope.arena.measuring.measures import Measures
from tickscope.arena.workers.worker import Worker
from tickscope.engine import InputError

_KILLED = (-signal.SIGTERM, -9)  # Windows has no name for SIGKILL.
_MAX_LEFTOVER_MB = 1  # Of a process that built-in agents share: it would count as the next one's.


@dataclass(frozen=True)
class TrialResult:
    row: Row
    game: GameFile
    file_uses: list[FileUse]
    prints: str = ""


@dataclass
class _Attempt:
    turns: list[Turn] = field(default_factory=list)
    file_uses: list[FileUse] = field(default_factory=list)
    failure: Failure | None = None
    measures: Measures | None = None
    prints: list[str] = field(default_factory=list)

    def add(self, event: GameEvent) -> None:
        if isinstance(event, Turn):
            self.turns.append(event)
        elif isinstance(event, Printed):
            self.prints.append(event.text)
        elif isinstance(event, Measures):
            self.measures = event

    def changed_file(self, working_folder: Path | None) -> Path | None:
        """One that is no longer as the game found it."""
        for use in self.file_uses:
            if use.fingerprint != fingerprint((working_folder or Path()) / use.path, use.access):
                return use.path
        return None


def play_trial(trial: Trial, worker: Worker, working_folder: Path | None = None) -> TrialResult:
    """Raises, and gives no row, for any failure that is not the agent's."""
    attempt = _attempt(trial, worker, working_folder)
    was_killed = attempt.failure and attempt.failure.exit_status in _KILLED
    # A kill comes from outside, so it is only held against an agent the second time.
    # A file that changed during the game may be a cache, which is now filled.
    if was_killed or attempt.changed_file(working_folder):
        attempt = _attempt(trial, worker, working_folder)
        if path := attempt.changed_file(working_folder):
            reason = (
                f"changes whenever {trial.config.name} plays, and that agent reads it, so each game "
                "would depend on the ones before. "
                "Have the agent leave the file as it is, or write to another."
            )
            if trial.config.is_submission:
                return failed_trial(trial, f"{path.name} {reason}")
            raise InputError(f"The experiment has stopped: {path} {reason}")

    failure = attempt.failure
    if isinstance(failure, SourceChanged) and not trial.config.is_submission:
        raise code_changed(trial.config)
    if isinstance(failure, ArenaFailure):
        raise ArenaError(
            f"{failure.message}\nThe experiment has stopped at {trial.config.name} in "
            f"{trial.game.name}. That is no failure of the agent, so the game has no row."
        )
    return _result(trial, attempt)


def failed_trial(trial: Trial, reason: str) -> TrialResult:
    """In place of a game that cannot count."""
    return _result(trial, _Attempt(failure=Failure(reason)))


def code_changed(config: AgentConfig) -> FilesChangedError:
    return FilesChangedError(
        f"The code of {config.name} is not what the experiment started with. "
        "Put it back and go on, or give the command again to replace that agent's rows."
    )


def _attempt(trial: Trial, worker: Worker, working_folder: Path | None) -> _Attempt:
    config, game, attempt = trial.config, trial.game, _Attempt()
    if config.load_failure:
        return _Attempt(failure=config.load_failure)
    request = GameRequest(
        GameSoFar(
            game.rules_source(), game.level_source(trial.level), trial.seed, game.max_ticks, b""
        ),
        config.spec,
        Limit.parse(config.budget),
        competition,
        source_hash=config.source_hash,
        working_folder=working_folder,
        measure=trial.extras.measures,
        count_nodes=trial.extras.node_counts,
        keep_prints=trial.extras.prints,
    )
    try:
        worker.play(request, attempt.add, lambda _, use: attempt.file_uses.append(use))
    except AgentError as error:
        if attempt.measures is None:  # Otherwise the game was over, and only its replay has failed.
            attempt.failure = error.failure
    memory = attempt.measures.memory_mb if attempt.measures else None
    if request.measure and not config.file and (memory is None or memory > _MAX_LEFTOVER_MB):
        worker.stop()
    return attempt


def _result(trial: Trial, attempt: _Attempt) -> TrialResult:
    failure = attempt.failure or Failure("")
    game = GameFile.of(attempt.turns, _encodable(failure.traceback), attempt.measures or Measures())
    prints = "".join([*attempt.prints, failure.output]) if trial.extras.prints else ""
    return TrialResult(_row(trial, attempt), game, attempt.file_uses, prints)


def _row(trial: Trial, attempt: _Attempt) -> Row:
    played, failure = trial.recording(attempt.turns), attempt.failure
    decisions = [decision for decision in played.decisions if decision]
    status: Status = "gave up" if played.gave_up else "finished"
    if played.disqualification:
        status = "disqualified"
    if failure:
        status = "hung" if failure.stopped else "crashed"
    return Row(
        row=trial.row,
        agent=trial.config.name,
        game=trial.game.name,
        level=trial.level,
        seed=trial.seed,
        budget=trial.config.budget,
        outcome="win" if played.outcome == "win" else "loss",
        score=played.score,
        ticks=played.ticks,
        calls=sum(decision.calls for decision in decisions),
        overruns=sum(decision.overran for decision in decisions),
        late=played.late,
        status=status,
        problem=" ".join(
            _encodable(failure.message if failure else played.disqualification).split()
        ),
    )


def _encodable(text: str) -> str:
    """An exception's message may hold lone surrogates."""
    return text.encode(errors="replace").decode()
