"""Saving and opening recordings. Opening one runs no code that it names."""

from dataclasses import asdict
from os import PathLike
from pathlib import Path, PurePath
from typing import TypeVar

from pydantic import ValidationError

from tickscope.agents import Limit
from tickscope.agents.views import ActionValue
from tickscope.arena import recording_format as stored
from tickscope.arena.driver import Decision
from tickscope.arena.files import write_whole
from tickscope.arena.recording import Bookmark, Branch, Move, Player, Recording, final_score
from tickscope.engine import Action, Game, InputError, Source

Item = TypeVar("Item")


class _DamagedError(Exception):
    pass


def save_recording(recording: Recording, path: str | PathLike[str]) -> None:
    write_whole(Path(path), dump_recording(recording).encode())


def load_recording(path: str | PathLike[str]) -> Recording:
    return parse_recording(read_upload(Path(path)), str(path))


def is_recording(start: bytes) -> bool:
    return stored.FORMAT.encode() in start


def read_upload(path: Path) -> bytes:
    """As much of a file as it takes to use it, or to refuse it for its size."""
    try:
        with path.open("rb") as file:
            return file.read(stored.MAX_BYTES + 1)
    except OSError as error:
        raise InputError(f"{path} cannot be read: {error.strerror}.") from None


def dump_recording(recording: Recording) -> str:
    branches = recording.branches
    players = {player: index for index, player in enumerate(recording.players)}
    whole = stored.StoredRecording(
        format="tickscope-recording",
        version=stored.VERSION,
        game=stored.StoredText(name=recording.game.name, text=recording.game.source.text),
        level=stored.StoredText(
            name=PurePath(recording.level.name).name, text=recording.level.text
        ),
        seed=recording.seed,
        players=[_store_player(player) for player in players],
        branches=[_store_branch(recording, branch, players) for branch in branches],
        branch=branches.index(recording.branch),
        bookmarks=[
            stored.StoredBookmark(
                branch=branches.index(mark.branch), tick=mark.tick, note=mark.note
            )
            for mark in recording.bookmarks
        ],
    )
    return whole.model_dump_json(exclude_defaults=True)


def parse_recording(content: bytes, name: str) -> Recording:
    if len(content) > stored.MAX_BYTES:
        raise InputError(
            f"{name} is larger than the limit of {stored.MAX_BYTES // 10**6} MB for a recording."
        )
    text = content.decode("utf-8-sig", errors="replace")
    _check_header(text, name)
    try:
        return _restore(stored.StoredRecording.model_validate_json(text))
    except ValidationError as error:
        first = error.errors()[0]
        place = ".".join(map(str, first["loc"]))
        raise InputError(f"{name} is a damaged recording. At {place}: {first['msg']}.") from None
    except _DamagedError as error:
        raise InputError(f"{name} is a damaged recording: {error}.") from None


def _check_header(text: str, name: str) -> None:
    if not text.strip():
        raise InputError(f"{name} is empty, and so not a recording.")
    try:
        version = stored.Header.model_validate_json(text).version
    except ValidationError as error:
        problem = error.errors()[0]
        if problem["type"] == "json_invalid" and stored.FORMAT in text[:1000]:
            cause = "cut short" if "EOF" in problem["msg"] else "damaged"
            raise InputError(f"{name} is a recording that is {cause} ({problem['msg']}).") from None
        hint = " If it was, save it as UTF-8." if "\0" in text else ""
        raise InputError(f"{name} is not a tickscope recording.{hint}") from None
    if version > stored.VERSION:
        raise InputError(
            f"{name} was saved by a newer tickscope, in format version {version}. "
            f"This one reads up to version {stored.VERSION}: upgrade it."
        )
    if version < 1:
        raise InputError(f"{name} is a damaged recording: there is no format version {version}.")


def _store_player(player: Player) -> stored.StoredPlayer:
    return stored.StoredPlayer(
        agent=player.agent,
        title=player.title,
        parameters=dict(player.parameters),
        budget=str(player.budget),
        source_hash=player.source_hash,
        since=player.since,
        preparation=_store_decision(player.preparation),
    )


def _store_branch(
    recording: Recording, branch: Branch, players: dict[Player, int]
) -> stored.StoredBranch:
    def number(player: Player | None) -> int | None:
        return players[player] if player else None

    last = recording.state_at(len(branch.moves), branch)
    moves = [
        {
            "action": move.action.name,
            "player": number(move.player),
            "decision": _store_decision(move.decision),
        }
        for move in branch.moves[branch.fork :]
    ]
    return stored.StoredBranch.model_validate(
        {
            "parent": recording.branches.index(branch.parent) if branch.parent else None,
            "fork": branch.fork,
            "player": number(branch.player),
            "moves": moves,
            "outcome": last.outcome and last.outcome.value,
            "score": final_score(last),
        }
    )


def _store_decision(decision: Decision | None) -> stored.StoredDecision | None:
    if decision is None:
        return None
    changes = {
        "action": None if decision.action is None else decision.action.name,
        "milliseconds": round(decision.milliseconds, 2),
        "values": [asdict(value) | {"action": value.action.name} for value in decision.values],
    }
    return stored.StoredDecision.model_validate(vars(decision) | changes)


def _restore(whole: stored.StoredRecording) -> Recording:
    game = Game(whole.game.name, Source(f"{whole.game.name}.txt", whole.game.text))
    recording = Recording(game, Source(whole.level.name, whole.level.text), whole.seed)
    players = [_restore_player(player) for player in whole.players]
    recording.branches.clear()
    for branch in whole.branches:
        recording.branches.append(_restore_branch(branch, recording, players))
    recording.branch = _item(recording.branches, whole.branch, "branch")
    for mark in whole.bookmarks:
        marked = _item(recording.branches, mark.branch, "branch")
        recording.bookmarks.append(Bookmark(marked, min(mark.tick, len(marked.moves)), mark.note))
    return recording


def _restore_player(player: stored.StoredPlayer) -> Player:
    return Player(
        player.agent,
        player.title,
        player.parameters,
        Limit.parse(player.budget),
        player.source_hash,
        player.since,
        _restore_decision(player.preparation),
    )


def _restore_branch(
    saved: stored.StoredBranch, recording: Recording, players: list[Player]
) -> Branch:
    def player(number: int | None, tick: int) -> Player | None:
        found = None if number is None else _item(players, number, "player")
        if found and found.since > tick:
            raise _DamagedError(f"player {number} plays before it has joined")
        return found

    parent = None if saved.parent is None else _item(recording.branches, saved.parent, "branch")
    moves = parent.moves[: saved.fork] if parent else []
    if len(moves) != saved.fork:
        raise _DamagedError(f"a branch forks at tick {saved.fork}, which its parent does not reach")
    for move in saved.moves:
        moves.append(
            Move(
                Action[move.action],
                player(move.player, len(moves)),
                _restore_decision(move.decision),
            )
        )
    branch = Branch(moves, player(saved.player, len(moves)), parent, saved.fork)

    last = recording.state_at(len(moves), branch)
    claimed = _result(saved.outcome, saved.score, len(moves))
    replayed = _result(last.outcome, final_score(last), last.tick)
    if claimed != replayed:
        raise _DamagedError(f"it claims {claimed}, but its actions give {replayed}")
    return branch


def _restore_decision(saved: stored.StoredDecision | None) -> Decision | None:
    if saved is None:
        return None
    fields = dict(vars(saved))
    fields["action"] = None if saved.action is None else Action[saved.action]
    fields["counts"] = tuple(saved.counts)
    fields["values"] = [
        ActionValue(Action[each.action], each.value, each.visits, each.marked, each.note)
        for each in saved.values
    ]
    return Decision(**fields)


def _result(outcome: str | None, score: int, ticks: int) -> str:
    return f"{f'a {outcome}' if outcome else 'an unfinished game'} with score {score} after {ticks} ticks"


def _item(items: list[Item], index: int, what: str) -> Item:
    if index >= len(items):
        raise _DamagedError(f"it refers to {what} {index}, which it lacks")
    return items[index]
