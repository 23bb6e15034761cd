"""A position in a game, written as a level as nearly as the level's characters allow."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator

from tickscope.app.editor.checking import legend_of
from tickscope.app.protocol.editor import TakenPosition
from tickscope.engine import Game, GameError, Sprite, State
from tickscope.engine.language.level import Level, mapping_of
from tickscope.engine.language.source import Source

Cell = tuple[int, int]

_CELLS_NAMED = 3


def position_as_level(state: State, played: Level, game: Game) -> TakenPosition:
    """`game` gives the characters, unless the level has its own. It may have been edited since."""
    sprites = list(state.sprites(hidden=True))
    contents: dict[Cell, Counter[str]] = defaultdict(Counter)
    for sprite in sprites:
        contents[_nearest_cell(sprite, played.block_size)][sprite.type] += 1

    alphabet = _Alphabet(game, played, {avatar.type for avatar in state.avatars})
    rows = [f"{line}\n" for line in played.file.header]
    for row, before in enumerate(played.file.rows):
        characters = (
            alphabet.nearest(contents[column, row], preferred=before[column : column + 1])
            for column in range(played.width)
        )
        rows.append("".join(characters) + "\n")
    text = "".join(rows)

    losses = list(_losses_of_state(state, sprites, played.block_size))
    try:
        fresh = game.start(Source("level", text))
    except GameError:
        return TakenPosition(text, [*_missing_avatars(state), *losses])
    return TakenPosition(text, [*_differences(state, fresh), *losses])


def _missing_avatars(state: State) -> Iterator[str]:
    is_alone = state.players == 1
    for player, avatar in enumerate(state.avatars):
        if not avatar.alive:
            whose = "The" if is_alone else f"Player {player}'s"
            yield f"{whose} avatar is dead by then: paint one."
    if all(avatar.alive for avatar in state.avatars):
        yield f"{'The' if is_alone else 'An'} avatar could not be placed: paint one."


class _Alphabet:
    def __init__(self, game: Game, played: Level, playing: set[str]) -> None:
        legend = legend_of(game, mapping_of(played.file, game.description))
        types = game.description.types
        self._playing = playing
        self._avatars = {kind.name for kind in types if kind.is_avatar}
        self._scenery = {kind.name for kind in types if game.is_fixed(kind.itype)}
        self._makes = {
            character: Counter(kind.name for kind in kinds)
            for character, kinds in {**legend, " ": []}.items()
        }

    def nearest(self, wanted: Counter[str], preferred: str) -> str:
        """The character that is most like a cell. An avatar counts most, and scenery least."""
        if self._makes.get(preferred) == wanted:
            return preferred

        def unlikeness(character: str) -> tuple[bool, int, int, int]:
            made = self._makes[character]
            extra, missing = made - wanted, wanted - made
            return (
                self._avatars.isdisjoint(made) != self._playing.isdisjoint(wanted),
                self._count_actors(extra),
                self._count_actors(missing),
                extra.total() + missing.total(),
            )

        return min(self._makes, key=unlikeness)

    def _count_actors(self, names: Counter[str]) -> int:
        return sum(count for name, count in names.items() if name not in self._scenery)


def _nearest_cell(sprite: Sprite, block_size: int) -> Cell:
    half = block_size // 2
    return (sprite.x + half) // block_size, (sprite.y + half) // block_size


def _by_place(state: State) -> dict[tuple[str, Cell], list[Sprite]]:
    places = defaultdict(list)
    for sprite in state.sprites(hidden=True):
        places[sprite.type, _nearest_cell(sprite, state.block_size)].append(sprite)
    return places


def _differences(state: State, fresh: State) -> Iterator[str]:
    """Found by starting the new level, so that nothing is claimed which the engine would not do."""
    before, after = _by_place(state), _by_place(fresh)
    counts_before = Counter({place: len(sprites) for place, sprites in before.items()})
    counts_after = Counter({place: len(sprites) for place, sprites in after.items()})
    if missing := counts_before - counts_after:
        yield f"Left out, as no character makes it there: {_list_places(missing)}."
    if extra := counts_after - counts_before:
        yield f"Added by the nearest character: {_list_places(extra)}."

    pairs = [(before[place][0], after[place][0]) for place in before.keys() & after.keys()]
    if turned := [old for old, new in pairs if old.orientation != new.orientation]:
        yield f"Headings start afresh: {_list_types(turned)}."
    if slowed := [old for old, new in pairs if old.speed != new.speed]:
        yield f"Speeds start afresh: {_list_types(slowed)}."
    if hurt := [old for old, new in pairs if old.health != new.health]:
        yield f"Health starts afresh: {_list_types(hurt)}."


def _losses_of_state(state: State, sprites: list[Sprite], block_size: int) -> Iterator[str]:
    if astray := [sprite for sprite in sprites if sprite.x % block_size or sprite.y % block_size]:
        yield f"Moved to the nearest cell: {_list_types(astray)}."
    held = {name for sprite in sprites for name, amount in sprite.resources.items() if amount}
    if held:
        yield f"Nobody starts with resources: {', '.join(sorted(held))}."
    if state.tick:
        scores = " to ".join(f"{score:g}" for score in state.scores)
        yield f"The score ({scores}), the clock and every timer start from 0."


def _list_types(sprites: Iterable[Sprite]) -> str:
    return ", ".join(sorted({sprite.type for sprite in sprites}))


def _list_places(places: Iterable[tuple[str, Cell]]) -> str:
    cells_by_type = defaultdict(list)
    for name, cell in sorted(places):
        cells_by_type[name].append(cell)
    return "; ".join(
        f"{name} in {len(cells)} cells"
        if len(cells) > _CELLS_NAMED
        else f"{name} at {', '.join(map(str, cells))}"
        for name, cells in cells_by_type.items()
    )
