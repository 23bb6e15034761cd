"""The traces that are part of the project. tests/engine/traces/README.md describes their format."""

import re
from collections import Counter
from functools import cache
from operator import itemgetter
from pathlib import Path

from support.shared import by_player
from tickscope.engine import load_game

FOLDER = Path(__file__).resolve().parents[1] / "engine" / "traces"
NAMES = sorted(path.stem for path in FOLDER.glob("*.trace"))

_AT_BIRTH = {"facing": "0,0", "health": "0", "holds": ""}


def game_path(name):
    """The file of a game that exists only to be traced, or else that of the bundled game."""
    own = FOLDER / "games" / f"{name}.txt"
    return own if own.exists() else Path(load_game(name).source.name)


@cache
def read(name):
    """A trace's episodes, in the form that `support.shared.assert_exact` takes."""
    text = (FOLDER / f"{name}.trace").read_text(encoding="utf-8")
    return [_read_episode(block.splitlines()) for block in text.split("\n\n")]


def _read_episode(lines):
    _, level, *settings = lines[0].split()
    header = dict(setting.split("=") for setting in settings)
    block_size = int(header["block_size"])
    sprites, actions, frames = {}, [], []
    for line in lines[1:]:
        if line.startswith("place "):
            _, type_name, *runs = line.split()
            for number, place in enumerate(_places(runs, block_size)):
                sprites[f"{type_name}#{number}"] = _AT_BIRTH | {"at": place}
            continue
        head, *changes = line.split(" | ")
        _tick, joint_action, scores = head.split()
        changed = [_apply(change, sprites) for change in changes]
        put = [name for name in changed if name in sprites] if frames else sprites
        frames.append(
            {
                "scores": [int(score) for score in scores.split("/")],
                "put": [_row(name, sprites[name]) for name in put],
                "gone": [name for name in changed if name not in sprites],
            }
        )
        actions.append(joint_action.split("/"))
    return {
        "level": level,
        "seed": int(header["seed"]),
        "block_size": block_size,
        "available": [each.split(",") for each in header["available"].split("/")],
        "outcomes": None if header["outcome"] == "unfinished" else header["outcome"].split("/"),
        "actions": actions[1:],
        "frames": frames,
    }


def _places(runs, block_size):
    for run in runs:
        first, last, y = re.fullmatch(r"(\d+)(?:\.\.(\d+))?,(\d+)", run).groups()
        for x in range(int(first), int(last or first) + 1, block_size):
            yield f"{x},{y}"


def _apply(change, sprites):
    name, *words = change.split()
    if words == ["gone"]:
        del sprites[name]
        return name
    sprite = sprites.setdefault(name, dict(_AT_BIRTH))
    for word in words:
        key, _, value = word.rpartition("=")
        sprite[key or "at"] = value
    return name


def _row(name, sprite):
    x, y = map(int, sprite["at"].split(","))
    facing = map(float, sprite["facing"].split(","))
    held = {key: int(amount) for key, amount in re.findall(r"(\w+):(-?\d+)", sprite["holds"])}
    return [name, name.partition("#")[0], x, y, *facing, int(sprite["health"]), held]


def written(episodes):
    """The text of a trace: the inverse of `read`."""
    blocks = (_lines(by_player(episode)) for episode in episodes)
    return "\n".join("".join(f"{line}\n" for line in lines) for lines in blocks)


def _per_player(values):
    return "/".join(map(str, values))


def _lines(episode):
    available = _per_player(",".join(actions) for actions in episode["available"])
    outcome = _per_player(episode["outcomes"] or ["unfinished"])
    yield (
        f"episode {episode['level']} seed={episode['seed']} block_size={episode['block_size']} "
        f"available={available} outcome={outcome}"
    )
    yield from _placings(episode["frames"][0]["put"], episode["block_size"])
    names, sprites, born = {}, {}, Counter()
    actions = ["START", *map(_per_player, episode["actions"])]
    for tick, (action, frame) in enumerate(zip(actions, episode["frames"], strict=True)):
        changes = []
        for sprite_id, type_name, *row in sorted(frame["put"], key=itemgetter(1)):
            now = _facts(*row)
            if sprite_id not in names:
                names[sprite_id] = f"{type_name}#{born[type_name]}"
                born[type_name] += 1
                sprites[sprite_id] = _AT_BIRTH | {"at": None if tick else now["at"]}
            before, sprites[sprite_id] = sprites[sprite_id], now
            if words := [f"{key}={now[key]}" for key in now if now[key] != before[key]]:
                changes.append(f"{names[sprite_id]} {' '.join(words).removeprefix('at=')}")
        changes += [f"{names[sprite_id]} gone" for sprite_id in frame["gone"]]
        yield " | ".join([f"{tick} {action} {_per_player(frame['scores'])}", *changes])


def _placings(rows, block_size):
    runs_by_type = {}
    for _, type_name, x, y, *_ in sorted(rows, key=itemgetter(1)):
        runs = runs_by_type.setdefault(type_name, [])
        if runs and runs[-1][1:] == [x - block_size, y]:
            runs[-1][1] = x
        else:
            runs.append([x, x, y])
    for type_name, runs in runs_by_type.items():
        words = (f"{x},{y}" if x == last else f"{x}..{last},{y}" for x, last, y in runs)
        yield f"place {type_name} {' '.join(words)}"


def _facts(x, y, facing_x, facing_y, health, held):
    return {
        "at": f"{x},{y}",
        "facing": ",".join(f"{round(part, 10) + 0:.10g}" for part in (facing_x, facing_y)),
        "health": str(health),
        "holds": ",".join(f"{name}:{amount}" for name, amount in held.items()),
    }
