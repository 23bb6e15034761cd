"""Reading a lesson's file, and finding all that is wrong with it short of playing it."""

from dataclasses import dataclass
from functools import reduce
from itertools import product
from math import prod
from pathlib import Path
from typing import Any

from tickscope.app.lessons.cues import Cue, cue_for
from tickscope.app.lessons.format import Control, LessonFile, LessonScene, LessonStep, Value
from tickscope.app.lessons.language import Claim, Condition, paragraphs, quoted_in
from tickscope.app.protocol.commands import InlineGame
from tickscope.app.roster import Roster
from tickscope.arena.toml_files import located, read_toml, validated
from tickscope.engine import Game, InputError
from tickscope.engine.errors import quote, unknown

MAX_BYTES = 200_000
MAX_VARIANTS = 64  # Of one step.


@dataclass(frozen=True)
class Variant:
    """A step with one value chosen for each of its controls."""

    choices: tuple[Value, ...]
    cue: Cue
    cue_before: Cue | None  # What is shown until the reader has predicted.


@dataclass(frozen=True)
class Lesson:
    id: str
    file: LessonFile
    variants: list[list[Variant]]  # Of each step. The last control's value changes fastest.

    @property
    def cues(self) -> list[Cue]:
        pairs = ((each.cue_before, each.cue) for step in self.variants for each in step)
        return [cue for pair in pairs for cue in pair if cue]


def read_lesson(path: Path, roster: Roster) -> Lesson:
    with located(path.name):
        file = read_toml(path, LessonFile, MAX_BYTES)
        games = {name: _draft(name, file) for name in file.games}
        variants = []
        for number, step in enumerate(file.steps, start=1):
            with located(f"step {number}"):
                _check_words(step, file)
                variants.append(_variants(step, file, games, roster))
        return Lesson(path.stem, file, variants)


def _draft(name: str, file: LessonFile) -> InlineGame:
    game = file.games[name]
    with located(f"game {quote(name)}"):
        if bool(game.rules) == bool(game.like):
            raise InputError("give it either `rules`, or `like` with the name of another game.")
        if game.like and game.like not in file.games:
            raise InputError(unknown("game", game.like, file.games))
        draft = InlineGame(
            name=name, rules=game.rules or file.games[game.like].rules, level=game.level
        )
        Game.from_text(draft.rules, draft.level, name=name).level(0)
        return draft


def _check_words(step: LessonStep, file: LessonFile) -> None:
    if step.line and step.line not in file.pseudocode:
        raise InputError(unknown("line of pseudocode", step.line, file.pseudocode))
    texts = [step.text]
    conditions = [remark.when for remark in step.remarks]
    if step.predict:
        texts += [step.predict.question, *(answer.label for answer in step.predict.answers)]
        if quoted_in("\n\n".join(texts)):
            raise InputError("before a prediction is made, no fact can be quoted.")
        texts.append(step.predict.explanation)
        conditions += [answer.when for answer in step.predict.answers]
    for text in (*texts, *(remark.text for remark in step.remarks)):
        paragraphs(text)
    for condition in conditions:
        Condition.parse(condition)
    for claim in step.claims:
        Claim.parse(claim)


def _variants(
    step: LessonStep, file: LessonFile, games: dict[str, InlineGame], roster: Roster
) -> list[Variant]:
    for control in step.controls:
        _check_control(control)
    if prod(len(control.values) for control in step.controls) > MAX_VARIANTS:
        raise InputError(f"its controls have more than the limit of {MAX_VARIANTS} combinations.")

    def cue(*layers: dict[str, Any]) -> Cue:
        fields = reduce(_merged, layers, {"game": next(iter(games))})
        with located("scene"):
            return cue_for(validated(fields, LessonScene), games, roster)

    variants = []
    for choices in product(*(control.values for control in step.controls)):
        layers = [file.scene, step.scene, *map(_setting, step.controls, choices)]
        shown, before = cue(*layers), None
        if step.predict:
            # By default the reader sees the position in question, or the game before it is played.
            is_played_out = reduce(_merged, layers).get("tick") == "end"
            before = cue(*layers, step.predict.before or ({"tick": None} if is_played_out else {}))
        variants.append(Variant(choices, shown, before))
    return variants


def _check_control(control: Control) -> None:
    with located(f"control {quote(control.label)}"):
        if control.labels and len(control.labels) != len(control.values):
            raise InputError("it needs as many labels as values.")
        if control.start is not None and control.start not in control.values:
            raise InputError(f"its start, {control.start}, is not among its values.")
        for value in control.paced if isinstance(control.paced, list) else ():
            if value not in control.values:
                raise InputError(f"it is paced through {value}, which is not among its values.")


def _setting(control: Control, value: Value) -> dict[str, Any]:
    """With `sets = "parameters.depth"`, 4 becomes {"parameters": {"depth": 4}}."""
    *outer, name = control.sets.split(".")
    setting: dict[str, Any] = {name: value}
    for key in reversed(outer):
        setting = {key: setting}
    return setting


def _merged(base: dict[str, Any], changes: dict[str, Any]) -> dict[str, Any]:
    merged = base | changes
    for key, change in changes.items():
        if isinstance(change, dict) and isinstance(base.get(key), dict):
            merged[key] = _merged(base[key], change)
    return merged
