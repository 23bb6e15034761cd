"""GVGAI's action files: a header of seed, win, score and last tick, and then an action a line.

Until 2016 the header was the seed alone. For two players the header has three lines: the seed and
the last tick, the scores, and the wins. Each player then has a column of actions.
"""

import re
from collections import deque
from itertools import pairwise, zip_longest
from pathlib import Path

from tickscope.arena.moves import JointMove, Move
from tickscope.arena.recording import Recording
from tickscope.engine import Action, Game, InputError, LevelChoice, Outcome
from tickscope.engine.errors import unknown

_SCORE = r"(-?\d{1,18}(?:\.\d+)?(?:E\d)?)"
_HEADER = re.compile(rf"\s*(-?\d{{1,10}})\s+([01])\s+{_SCORE}\s+(\d{{1,9}})\s*")
_SEED_HEADER = re.compile(r"\s*(-?\d{1,10})\s*")
_TWO_PLAYER_HEADER = re.compile(r"\s*(-?\d{1,10})\s+(\d{1,9})\s*")
_SCORES = re.compile(rf"\s*{_SCORE}\s+{_SCORE}\s*")
_WINS = re.compile(r"\s*([01])\s+([01])\s*")
_NAMED_AFTER_LEVEL = re.compile(r"([^_]+)_lvl(\d+)")
_ACTIONS = {f"ACTION_{action.name}": action for action in Action}
_ESCAPE = "ACTION_ESCAPE"  # The player gave up.


def is_action_file(start: bytes) -> bool:
    """Whether it may be replaced as one. A table of numbers can have a first line like a header."""
    lines = _lines(start) or [""]
    is_for_two = _two_player_header(lines) is not None
    words = " ".join(lines[3 if is_for_two else 1 :]).upper().split()
    are_actions = all(word.startswith("ACTION_") or "ACTION_".startswith(word) for word in words)
    return (
        is_for_two or _HEADER.fullmatch(lines[0]) is not None or _has_seed_header(start)
    ) and are_actions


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
    if game.players > 1:
        return _parse_for_two(lines, name, game, level)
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
        recording.branch.moves.append(JointMove(move))
        recording.branch.moves[-1].apply_to(state)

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


def _two_player_header(lines: list[str]) -> list[str] | None:
    """The seed, the last tick, two scores and two wins."""
    patterns = (_TWO_PLAYER_HEADER, _SCORES, _WINS)
    found = [pattern.fullmatch(line) for pattern, line in zip(patterns, lines, strict=False)]
    fields = [field for each in found if each for field in each.groups()]
    return fields if len(fields) == 2 * len(patterns) else None


def _parse_for_two(
    lines: list[str], name: str, game: Game, level: LevelChoice
) -> tuple[Recording, str | None]:
    header = _two_player_header(lines)
    if header is None:
        raise InputError(
            f"{name}:1: {game.name} is for two players, and such an action file starts with three "
            "lines: the seed and the last tick, both scores, and both wins (1 or 0)."
        )
    seed, claimed_tick, scores, wins = int(header[0]), int(header[1]), header[2:4], header[4:]
    recording = Recording(game, game.level(level).source, seed)
    columns, state = _Columns(lines, name), recording.state_at(0)
    while not state.outcome:
        asked = [seat for seat in recording.seats if state.avatars[seat].alive]
        given = {seat: move for seat in asked if (move := columns.take(seat))}
        if asked and not given:
            break
        joint = JointMove(*(given.get(seat, Move(Action.NIL)) for seat in recording.seats))
        recording.branch.moves.append(joint)
        joint.apply_to(state)

    last_tick = max(0, state.tick - 1)
    if recording.reached_max_ticks and claimed_tick > last_tick:
        return recording, (
            f"{name} lasts until tick {claimed_tick:,}, but the limit on ticks ends the game at "
            f"{last_tick:,}. If it was played with a higher MAX_TIMESTEPS, give that as --max-ticks."
        )
    for seat, (outcome, score) in enumerate(zip(recording.outcomes, recording.scores, strict=True)):
        claimed_outcome = Outcome.WIN if wins[seat] == "1" else Outcome.LOSS
        claimed = _result(claimed_outcome, float(scores[seat]), claimed_tick)
        if claimed != _result(outcome or Outcome.LOSS, score, last_tick):
            return recording, (
                f"The header of {name} claims {claimed} for player {seat}, but the replay gives "
                f"{_result(outcome, score, last_tick)}. Was it played on another game or level?"
            )
    unfinished = f"{name} ends at tick {state.tick}, before the game is over."
    return recording, None if state.outcome else unfinished


class _Columns:
    """A dead avatar is not asked for actions, so its column runs out, and the other's moves left.

    So the lines with one action belong to the player who is first to need one of them.
    """

    def __init__(self, lines: list[str], name: str) -> None:
        self._columns: list[deque[Move]] = [deque(), deque()]
        self._rest: deque[Move] = deque()
        for number, line in enumerate(lines[3:], start=4):
            moves = [_read_move(word, name, number) for word in line.split()]
            if len(moves) > len(self._columns):
                raise InputError(f"{name}:{number}: a line has at most one action for each player")
            if len(moves) == 1:
                self._rest += moves
            elif moves:
                # If both go on, the lines before only left out player 1's NIL, as GVGAI reads them.
                self._columns[0] += [*self._rest, moves[0]]
                self._columns[1] += [*(Move(Action.NIL) for _ in self._rest), moves[1]]
                self._rest.clear()

    def take(self, seat: int) -> Move | None:
        if not self._columns[seat]:
            self._columns[seat], self._rest = self._rest, deque()
        return self._columns[seat].popleft() if self._columns[seat] else None


def dump_action_file(recording: Recording) -> str:
    if not -(2**31) <= recording.seed < 2**31:
        raise InputError("An action file's seed must fit in 32 bits.")
    wins = [int(outcome is Outcome.WIN) for outcome in recording.outcomes]
    seed, scores, last_tick = recording.seed, recording.scores, max(0, recording.ticks - 1)
    columns: list[list[str]] = [[] for _ in recording.seats]
    for joint, (before, after) in zip(
        recording.branch.moves, pairwise(recording.states()), strict=True
    ):
        for seat, avatar in enumerate(before.avatars):
            if avatar.alive:
                played = f"ACTION_{after.last_actions[seat].name}"
                columns[seat].append(_ESCAPE if joint[seat].gave_up else played)
    if recording.game.players == 1:
        lines = [f"{seed} {wins[0]} {scores[0]:.1f} {last_tick}", *columns[0]]
    else:
        lines = [
            f"{seed} {last_tick}",
            f"{scores[0]:.1f} {scores[1]:.1f} ",
            f"{wins[0]} {wins[1]} ",
        ]
        # GVGAI lets player 1's actions move left when player 0's run out, and then misreads them.
        columns[0] += ["ACTION_NIL"] * (len(columns[1]) - len(columns[0]))
        rows = zip_longest(*columns)
        lines += ["".join(f"{word} " for word in row if word) for row in rows]
    return "\n".join(lines) + "\n"


def _lines(content: bytes) -> list[str]:
    return content.decode("utf-8-sig", errors="replace").splitlines()


def _read_moves(lines: list[str], name: str) -> list[Move]:
    moves = []
    for number, line in enumerate(lines[1:], start=2):
        if line.strip():
            moves.append(_read_move(line.strip(), name, number))
            if moves[-1].gave_up:
                break
    return moves


def _read_move(word: str, name: str, line: int) -> Move:
    if word.upper() == _ESCAPE:
        return Move(Action.NIL, gave_up=True)
    if word.upper() not in _ACTIONS:
        raise InputError(f"{name}:{line}: {unknown('action', word, [*_ACTIONS, _ESCAPE])}")
    return Move(_ACTIONS[word.upper()])


def _result(outcome: Outcome | None, score: float, last_tick: int) -> str:
    ending = f"a {outcome}" if outcome else "an unfinished game"
    return f"{ending} with score {score:.0f} at tick {last_tick}"
