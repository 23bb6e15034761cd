"""Writes docs/language.md from the declarations. Run it as a module, and redirect its output."""

import sys
from collections.abc import Iterable, Mapping

from tickscope.engine import limits
from tickscope.engine.core.compiled_level import RUNNING_LIMITS
from tickscope.engine.language.declarations import (
    EFFECTS,
    GAME_OPTIONS,
    REQUIRED,
    RULE_OPTIONS,
    SCHEDULE,
    SPRITE_CLASSES,
    TERMINATIONS,
    TRAITS,
    Declaration,
    Parameter,
)

OPENING = f"""\
# The game language

Games are written in VGDL, as GVGAI reads it. [Differences](differences.md) lists the exceptions.
This page is generated: `python -m tickscope.engine.language.manual > docs/language.md`.

## Files

```
BasicGame                                  # A comment runs to the end of its line.
    SpriteSet                              # name > Class key=value
        gem > Resource limit=9
        monster > RandomNPC                # Subtypes inherit the class and the parameters.
            bat > cooldown=2
    LevelMapping                           # character > type type
        g > gem
        b > bat
    InteractionSet                         # first partner partner > effect key=value
        avatar wall EOS > stepBack
        monster wall > stepBack
        gem avatar > collectResource scoreChange=1
        avatar monster > killSprite
    TerminationSet                         # Termination key=value
        SpriteCounter stype=gem win=True
        SpriteCounter stype=avatar win=False
```

- Files are UTF-8. Indentation makes the tree, and names are case-sensitive.
- `wall` (an Immovable, `w` in a level) and `avatar` (a MovingAvatar, `A`) are built in.
- A level is a grid of characters in `NAME_lvlN.txt`, beside `NAME.txt`. Its first line sets its
  width, a space is an empty cell, and it needs one avatar.
- A level from one of GVGAI's generators has the line `LevelMapping`, lines such as `a > wall`, the
  line `LevelDescription`, and then the grid. Its mapping replaces all of the game's, even `w` and `A`.
- Some [older spellings](differences.md#older-versions-of-gvgai) are read too.
- A rule on a type covers its subtypes. The partner `EOS` is the screen's edge, and `TIME` a timer.
- Lists have commas and no spaces.
- Under `GameSpace`, a `ParameterSet` line `NAME > values=1:1:9 value=4` names a value.

A tick updates the avatar, and then the other types from the last declared to the first. Timers,
edge rules and collision rules follow. Rules on the same pair of types run together, where the pair
is first mentioned. Killed sprites then leave, and the terminations are tested in order. A game
that has not ended in tick {limits.DEFAULT_MAX_TICKS:,} is lost, unless its own `Timeout` comes later or you
[set another limit](commands.md#the-limit-on-ticks).
"""

LIMITS = {
    "Characters in a file": limits.MAX_FILE_BYTES,
    "Lines in a game, without blank ones and comments": limits.MAX_LINES,
    "Depth of nesting": limits.MAX_NESTING,
    "Types": limits.MAX_TYPES,
    "Rules, counting each partner and each repeat": limits.MAX_PASSES,
    "Items in a list or a mapping": limits.MAX_LIST_ITEMS,
    "Counters": limits.MAX_COUNTERS,
    "Pixels a cell": limits.MAX_BLOCK_SIZE,
    "A sprite's width or height, in cells": limits.MAX_SIZE_FACTOR,
    "Cells in a level": limits.MAX_LEVEL_CELLS,
    "Sprites that nothing can change": RUNNING_LIMITS["sprites"],
    "Other live sprites": RUNNING_LIMITS["sprites"],
    "Pending timers": RUNNING_LIMITS["timers"],
    "Steps of work in a tick, such as comparing two sprites": RUNNING_LIMITS["work"],
}


def manual() -> str:
    parts = [
        OPENING.rstrip(),
        "## Limits",
        "Past these a file is refused, and a running game raises `LimitError`.",
        _table(["What", "Limit"], ([what, f"{limit:,}"] for what, limit in LIMITS.items())),
        "## Common parameters",
        *_entry(GAME_OPTIONS, "Of the game"),
        *_entry(TRAITS, "Of sprites"),
        *_entry(RULE_OPTIONS, "Of rules"),
        *_entry(SCHEDULE, "Of TIME rules"),
        *_chapter("Sprite classes", SPRITE_CLASSES),
        *_chapter("Effects", EFFECTS),
        *_chapter("Terminations", TERMINATIONS),
    ]
    return "\n\n".join(parts) + "\n"


def _chapter(title: str, declarations: Mapping[str, Declaration[object]]) -> list[str]:
    entries = (_entry(declaration, name) for name, declaration in declarations.items())
    return [f"## {title}", *(part for entry in entries for part in entry)]


def _entry(declaration: Declaration[object], title: str) -> list[str]:
    parts = [f"### {title}", declaration.summary]
    if declaration.example:
        parts.append(f"    {declaration.example}")
    if actions := getattr(declaration.implementation, "actions", ()):
        parts.append(f"Actions: {', '.join(actions)}.")
    traits = [
        f"`{name}={TRAITS.parameters[name].spell(value)}`"
        for name, value in declaration.defaults.items()
        if name in TRAITS.parameters
    ]
    if traits:
        parts.append(f"Defaults: {', '.join(traits)}.")
    rows = [_row(each) for each in declaration.parameters.values() if each.annotation != "RuleId"]
    if rows:
        parts.append(_table(["Parameter", "Takes", "Default", "Meaning"], rows))
    return parts


def _row(parameter: Parameter) -> list[str]:
    default = "required" if parameter.default is REQUIRED else parameter.spell(parameter.default)
    return [f"`{parameter.name}`", parameter.takes, default, parameter.note]


def _table(headings: list[str], rows: Iterable[list[str]]) -> str:
    lines = [headings, ["---"] * len(headings), *rows]
    return "\n".join(f"| {' | '.join(cells)} |" for cells in lines)


if __name__ == "__main__":
    sys.stdout.buffer.write(manual().encode())
