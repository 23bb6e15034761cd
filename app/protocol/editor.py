"""The editor's requests and their answers. A game is named by its id or a plain name, never a path."""

from typing import Annotated, Literal

from msgspec import Meta

from tickscope.app.protocol.commands import Input, Name
from tickscope.app.protocol.game import Pictures, ShownType
from tickscope.arena.evidence.models import Cell, Figure, Model
from tickscope.engine.limits import MAX_FILE_BYTES

Text = Annotated[str, Meta(max_length=MAX_FILE_BYTES)]
# One of a game's files: "rules", or a level's number.
FilePart = Annotated[str, Meta(pattern=r"\A(rules|0|[1-9][0-9]{0,8})\Z")]
Texts = Annotated[dict[FilePart, Text], Meta(max_length=200)]


class CheckGame(Input, frozen=True):
    rules: Text
    level: Text
    game: Name | None = None  # The game whose pictures it borrows.


class TakePosition(Input, frozen=True):
    run: Name
    rules: Text  # Whose characters are to express it.


class SaveGame(Input, frozen=True):
    game: Name
    texts: Texts  # Only the files that have been edited.
    loaded: Texts  # What each held when the editor read it. A new file has no entry.
    removed: Annotated[list[FilePart], Meta(max_length=200)] = []  # Levels whose files are to go.


class WholeGame(Input, frozen=True):
    name: Name
    texts: Texts


class SaveDraft(Input, frozen=True):
    game: Name
    work: str | None  # None once it has been saved or discarded.
    edited: float  # By the browser's clock.


class GameFiles(Model):
    game: str | None
    name: str
    texts: dict[str, str]
    folder: str | None  # None where they may not be overwritten.


class TakenPosition(Model):
    level: str
    losses: list[str]  # What the level cannot express, a sentence each.


class Fault(Model):
    severity: Literal["error", "warning"]
    place: Literal["rules", "level"]
    line: int | None
    message: str


class CharacterSprite(Model):
    itype: int
    orientation: Cell
    size: tuple[Figure, Figure]


class Character(Model):
    character: str
    is_avatar: bool
    sprites: list[CharacterSprite]


class Art(Model):
    types: list[ShownType]
    images: Pictures
    characters: list[Character]
    players: int


class CheckedGame(Model):
    faults: list[Fault]
    art: Art | None  # None while the rules do not load.
    # These two are empty in a game for one.
    avatars: list[Cell]  # Where each player starts, if the level loads.
    notes: dict[int, str]  # What each line of the rules means for each player.


class DeclaredParameter(Model):
    name: str
    takes: str
    required: bool
    default: str
    note: str


class ShownDeclaration(Model):
    name: str
    summary: str
    example: str
    parameters: list[DeclaredParameter]
    defaults: dict[str, str]  # Where a class departs from those that all sprites have.


class Vocabulary(Model, rename={"sprite_class": "class"}):
    sprite_class: list[ShownDeclaration]
    effect: list[ShownDeclaration]
    termination: list[ShownDeclaration]
    common: dict[str, ShownDeclaration]  # What any game, sprite, rule or timer may have.


class EditorSetup(Model):
    own_folder: str | None  # A guest has none.
    vocabulary: Vocabulary
