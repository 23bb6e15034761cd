"""GVGAI's action files: a header of seed, win, score and last tick, and then an action a line.

Until 2016 the header was the seed alone.
"""

import re
from itertools import pairwise
from pathlib import Path

from tickscope.arena.history import Move
from tickscope.arena.recording import Recording
from tickscope.engine import Action, Game, InputError, LevelChoice, Outcome
from tickscope.engine.errors import unknown

_HEADER = re.compile(r"\s*(-?\d{1,10})\s+([01])\s+(-?\d{1,18}(?:\.\d+)?(?:E\d)?)\s+(\d{1,9})\s*")
_SEED_HEADER = re.compile(r"\s*(-?\d{1,10})\s*")
_TWO_PLAYER_HEADER = re.compile(r"\s*-?\d+\s+\d+\s*")
_NAMED_AFTER_LEVEL = re.compile(r"([^_]+)_lvl(\d+)")
_ACTIONS = {f"ACTION_{action.name}": action for action in Action}
_ESCAPE = "ACTION_ESCAPE"  # The player gave up.


def is_action_file(start: bytes) -> bool:
    """Whether it may be replaced as one. A table of numbers can have a first line like a header."""
    header, *rest = _lines(start) or [""]
    words = [line.strip().upper() for line in rest if line.strip()]
    are_actions = all(word.startswith("ACTION_") or "ACTION_".startswith(word) for word in words)
    return (_HEADER.fullmatch(header) is not None or _has_seed_header(start)) and are_actions


def has_action_header(content: bytes) -> bool:
    first_line = (_lines(content[:200]) or [""])[0]
    headers = (_HEADER, _TWO_PLAYER_HEADER)
    return any(header.fullmatch(first_line) for header in headers) or _has_seed_header(content)


def _has_seed_header(content: bytes) -> bool:
    """Many files start with a number, so an action must follow it."""
    header, *rest = _lines(content[:200]) or [""]
    are_actions = "".join(rest).lstrip().upper().startswith("ACTION_")
    return _SEED_HEADER.fullmatch(header) is not None and are_actions


def game_and_level_in(file_name: str) -> tuple[str, int] | None:
    """The file does not say where it was played, but its name often does: zelda_lvl0.txt."""
    found = _NAMED_AFTER_LEVEL.search(Path(file_name).stem)
    return (found[1], int(found[2])) if found else None


def parse_action_file(
    content: bytes, name: str, game: Game, level: LevelChoice
) -> tuple[Recording, str | None]:
    """The game as it replays here, and a sentence if that is not what the header claims."""
    lines = _lines(content)
    header = (_HEADER.fullmatch(lines[0]) or _SEED_HEADER.fullmatch(lines[0])) if lines else None
    if header is None:
        raise InputError(
            f"{name}:1: a single-player action file starts with: seed won score lastTick"
        )
    recording = Recording(game, game.level(level).source, int(header[1]))
    moves = _read_moves(lines, name)
    state = recording.state_at(0)
    unused = len(moves)
    # A dead avatar is not asked for actions, so a file can be shorter than its game.
    while not state.outcome and (unused or not state.avatar.alive):
        move = Move(Action.NIL)
        if state.avatar.alive:
            move = moves[-unused]
            unused -= 1
        recording.branch.moves.append(move)
        move.apply_to(state)

    if unused and recording.reached_max_ticks:
        return recording, (
            f"{name} has {len(moves):,} actions, but the limit on ticks ends the game after "
            f"{state.tick:,}. If it was played with a higher MAX_TIMESTEPS, give that as --max-ticks."
        )
    unfinished = f"{name} ends at tick {state.tick}, before the game is over."
    if header.re is _SEED_HEADER:  # It claims no result, so only its length can be checked.
        if unused:
            return recording, (
                f"The game is over after {state.tick} ticks, but {name} has {len(moves)} actions. "
                "Was it played on another game or level?"
            )
        return recording, None if state.outcome else unfinished

    outcome = Outcome.WIN if header[2] == "1" else Outcome.LOSS
    claimed = _result(outcome, float(header[3]), int(header[4]))
    last_tick = max(0, state.tick - 1)
    replayed = _result(state.outcome, recording.score, last_tick)
    if claimed == replayed:
        return recording, None
    # The header only says whether the game was won, so one saved in mid-game reads as a loss.
    if not state.outcome and claimed == _result(Outcome.LOSS, recording.score, last_tick):
        return recording, unfinished
    return recording, (
        f"The header of {name} claims {claimed}, but the replay gives {replayed}. "
        "Was it played on another game or level?"
    )


def dump_action_file(recording: Recording) -> str:
    if not -(2**31) <= recording.seed < 2**31:
        raise InputError("An action file's seed must fit in 32 bits.")
    won = int(recording.outcome is Outcome.WIN)
    lines = [f"{recording.seed} {won} {recording.score:.1f} {max(0, recording.ticks - 1)}"]
    lines += [
        _ESCAPE if after.gave_up else f"ACTION_{after.last_action.name}"
        for before, after in pairwise(recording.states())
        if before.avatar.alive
    ]
    return "\n".join(lines) + "\n"


def _lines(content: bytes) -> list[str]:
    return content.decode("utf-8-sig", errors="replace").splitlines()


def _read_moves(lines: list[str], name: str) -> list[Move]:
    moves = []
    for number, line in enumerate(lines[1:], start=2):
        word = line.strip()
        if word.upper() == _ESCAPE:
            moves.append(Move(Action.NIL, gave_up=True))
            break
        if word.upper() in _ACTIONS:
            moves.append(Move(_ACTIONS[word.upper()]))
        elif word:
            raise InputError(f"{name}:{number}: {unknown('action', word, [*_ACTIONS, _ESCAPE])}")
    return moves


def _result(outcome: Outcome | None, score: float, last_tick: int) -> str:
    ending = f"a {outcome}" if outcome else "an unfinished game"
    return f"{ending} with score {score:.0f} at tick {last_tick}"
