"""Playing one trial in worker processes, so that whatever an agent does costs only that game."""

import signal
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from tickscope.agents import Limit
from tickscope.arena.evidence.plain import encodable
from tickscope.arena.experiments.agent_files import FilesChangedError
from tickscope.arena.experiments.experiment import AgentConfig, Trial
from tickscope.arena.experiments.rows import GameFile, MatchRow, Result, Row, Status
from tickscope.arena.failures import AgentError, ArenaError, ArenaFailure, Failure, SourceChanged
from tickscope.arena.file_uses import FileUse, fingerprint
from tickscope.arena.game_loop import Turn
from tickscope.arena.host import GameEvent, GameRequest, GameSoFar, Printed
from tickscope.arena.lateness import competition
from tickscope.arena.matches import play_match
from tickscope.arena.measuring.measures import Measures
from tickscope.arena.played_game import PlayedGame
from tickscope.arena.workers.worker import Worker
from tickscope.engine import InputError

_KILLED = (-signal.SIGTERM, -9)  # Windows has no name for SIGKILL.
_MAX_LEFTOVER_MB = 1  # Of a process that built-in agents share: it would count as the next one's.
_RESULTS: dict[tuple[str, str], Result] = {  # By a seat's outcome and its opponent's.
    ("win", "loss"): "win",
    ("win", "win"): "both win",
    ("loss", "loss"): "both lose",
    ("loss", "win"): "loss",
}


@dataclass(frozen=True)
class SeatResult:
    row: Row
    game: GameFile
    file_uses: list[FileUse]
    prints: str = ""


TrialResult = list[SeatResult]
"""By seat."""

WorkingFolders = Mapping[int, Path]
"""By seat, for the agents that are not to work in this process's."""


@dataclass
class _Attempt:
    """Of one seat."""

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


def play_trial(
    trial: Trial, workers: Sequence[Worker], working_folders: WorkingFolders | None = None
) -> TrialResult:
    """With a worker for each seat. Raises, and gives no row, for a failure that is no agent's."""
    folders = working_folders or {}
    attempts = _attempt(trial, workers, folders)
    was_killed = any(each.failure and each.failure.exit_status in _KILLED for each in attempts)
    # A kill comes from outside, so it is only held against an agent the second time.
    # A file that changed during the game may be a cache, which is now filled.
    if was_killed or _changed_files(attempts, folders):
        attempts = _attempt(trial, workers, folders)
        if changed := _changed_files(attempts, folders):
            return _refuse_changing_files(trial, changed)

    for config, attempt in zip(trial.lineup, attempts, strict=True):
        failure = attempt.failure
        if isinstance(failure, SourceChanged) and not config.is_submission:
            raise code_changed(config)
        if isinstance(failure, ArenaFailure):
            raise ArenaError(
                f"{failure.message}\nThe experiment has stopped at {config.name} in "
                f"{trial.game.name}. That is no failure of the agent, so the game has no row."
            )
    return _result(trial, attempts)


def failed_trial(trial: Trial, reasons: Mapping[int, str]) -> TrialResult:
    """In place of a game that cannot count. `reasons` are of the seats that are to blame."""
    failures = (
        Failure(reasons[each.seat]) if each.seat in reasons else None for each in trial.seats
    )
    return _result(trial, [_Attempt(failure=failure) for failure in failures])


def code_changed(config: AgentConfig) -> FilesChangedError:
    return FilesChangedError(
        f"The code of {config.name} is not what the experiment started with. "
        "Put it back and go on, or give the command again to replace that agent's rows."
    )


def _changed_files(attempts: Sequence[_Attempt], folders: WorkingFolders) -> dict[int, Path]:
    paths = {seat: each.changed_file(folders.get(seat)) for seat, each in enumerate(attempts)}
    return {seat: path for seat, path in paths.items() if path}


def _refuse_changing_files(trial: Trial, changed: Mapping[int, Path]) -> TrialResult:
    reasons = {}
    for seat, path in changed.items():
        config = trial.lineup[seat]
        reason = (
            f"changes whenever {config.name} plays, and that agent reads it, so each game "
            "would depend on the ones before. "
            "Have the agent leave the file as it is, or write to another."
        )
        if not config.is_submission:
            raise InputError(f"The experiment has stopped: {path} {reason}")
        reasons[seat] = f"{path.name} {reason}"
    return failed_trial(trial, reasons)


def _attempt(trial: Trial, workers: Sequence[Worker], folders: WorkingFolders) -> list[_Attempt]:
    if any(config.load_failure for config in trial.lineup):
        return [_Attempt(failure=config.load_failure) for config in trial.lineup]
    requests = [_request(each, folders.get(each.seat)) for each in trial.seats]
    workers = workers[: len(requests)]
    if len(requests) == 1:
        attempts = [_play_alone(requests[0], workers[0])]
    else:
        attempts = _play_match(requests, workers)
    for config, attempt, worker in zip(trial.lineup, attempts, workers, strict=True):
        memory = attempt.measures.memory_mb if attempt.measures else None
        has_grown = memory is None or memory > _MAX_LEFTOVER_MB
        if trial.extras.measures and not config.file and has_grown:
            worker.stop()
    return attempts


def _request(trial: Trial, working_folder: Path | None) -> GameRequest:
    config, game = trial.config, trial.game
    level = game.level_source(trial.level)
    return GameRequest(
        GameSoFar(game.rules_source(), level, trial.seed, game.max_ticks, b""),
        config.spec,
        Limit.parse(config.budget),
        competition,
        source_hash=config.source_hash,
        working_folder=working_folder,
        measure=trial.extras.measures,
        count_nodes=trial.extras.node_counts,
        keep_prints=trial.extras.prints,
    )


def _play_alone(request: GameRequest, worker: Worker) -> _Attempt:
    attempt = _Attempt()
    try:
        worker.play(request, attempt.add, lambda _, use: attempt.file_uses.append(use))
    except AgentError as error:
        if attempt.measures is None:  # Otherwise the game was over, and only its replay has failed.
            attempt.failure = error.failure
    return attempt


def _play_match(requests: Sequence[GameRequest], workers: Sequence[Worker]) -> list[_Attempt]:
    attempts = []
    for report in play_match(requests, workers):
        attempt = _Attempt(file_uses=report.file_uses, failure=report.failure)
        for event in report.events:
            attempt.add(event)
        attempts.append(attempt)
    return attempts


def _result(trial: Trial, attempts: Sequence[_Attempt]) -> TrialResult:
    results = []
    for row, attempt in zip(_rows(trial, attempts), attempts, strict=True):
        failure, measures = attempt.failure or Failure(""), attempt.measures or Measures()
        game = GameFile.of(attempt.turns, encodable(failure.traceback), measures)
        prints = "".join([*attempt.prints, failure.output]) if trial.extras.prints else ""
        results.append(SeatResult(row, game, attempt.file_uses, prints))
    return results


def _rows(trial: Trial, attempts: Sequence[_Attempt]) -> list[Row]:
    played = trial.recording(*(attempt.turns for attempt in attempts))
    if len(attempts) == 1:
        return [_row(trial, played, attempts[0].failure)]
    for seat, attempt in enumerate(attempts):
        if attempt.failure:
            played.add_failure(attempt.failure, seat)
    first, second = (_row(each, played, attempts[each.seat].failure) for each in trial.seats)
    return [_match_row(first, second, seat=0), _match_row(second, first, seat=1)]


def _row(trial: Trial, played: PlayedGame, failure: Failure | None) -> Row:
    played.sit_at(trial.seat)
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
            encodable(failure.message if failure else played.disqualification).split()
        ),
    )


def _match_row(own: Row, other: Row, seat: int) -> MatchRow:
    return MatchRow(
        **own.model_dump(),
        match=own.row - seat,
        seat=seat,
        opponent=other.agent,
        result=_RESULTS[own.outcome, other.outcome],
        opponent_score=other.score,
        opponent_status=other.status,
    )
