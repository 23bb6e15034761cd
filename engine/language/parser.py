"""From a game file to its description. All the errors of a file are reported together."""

import re
from dataclasses import replace

from tickscope.engine.errors import Reporter, quote, unknown
from tickscope.engine.language.binding import Names, bind, bind_common, warn_of_unused
from tickscope.engine.language.checks import check_game
from tickscope.engine.language.common import GameOptions
from tickscope.engine.language.declarations import GAME_OPTIONS, TERMINATIONS
from tickscope.engine.language.description import Description, Ending, MappedTypes
from tickscope.engine.language.interaction_set import read_interaction_set
from tickscope.engine.language.level_file import GRID_HEADING
from tickscope.engine.language.outline import Line, nest, read_lines, split_at_arrow, split_words
from tickscope.engine.language.parameter_set import read_parameter_set, substitute
from tickscope.engine.language.source import Source
from tickscope.engine.language.sprite_set import read_sprite_set
from tickscope.engine.limits import MAX_BLOCK_SIZE, MAX_COUNTERS, MAX_LIST_ITEMS, MAX_PLAYERS

ROOTS = ("BasicGame", "GameSpace")
BLOCKS = ("SpriteSet", "InteractionSet", "LevelMapping", "TerminationSet", "ParameterSet")

_WORD = re.compile(r"(?<!\S)[^\W\d_]{2,}(?!\S)")
_WORDS_IN_SENTENCE = 3


def parse(source: Source) -> Description:
    report = Reporter(source.name)
    lines = read_lines(source, report)
    _check_is_game(source, lines, report)
    root = nest(lines, report)
    options = _read_options(root, report)
    _warn_of_traps(source, root, report)
    blocks = _read_blocks(root, report)

    if values := read_parameter_set(blocks["ParameterSet"], report):
        for line in root.descendants():
            substitute(line, values)
    types, names = read_sprite_set(blocks["SpriteSet"], report)
    rules = read_interaction_set(blocks["InteractionSet"], names, report)
    description = Description(
        source=source,
        options=options,
        types=types,
        rules=rules,
        endings=_read_endings(blocks["TerminationSet"], names, report),
        mapping=_read_mapping(blocks["LevelMapping"], report),
        obstacles=_read_obstacles(options, root, names, report),
        resources=tuple(names.resources),
        warnings=(),
    )
    check_game(description, root.number, report)
    report.raise_errors()
    return replace(description, warnings=report.sorted())


def _check_is_game(source: Source, lines: list[Line], report: Reporter) -> None:
    if not lines:
        raise report.refusal(1, "the file is empty. A game starts with the line 'BasicGame'.")
    first = lines[0]
    if first.words[0] in ROOTS:
        return
    is_level = _looks_like_level(source)
    if is_level or not any(line.words[0] in BLOCKS for line in lines):
        verdict = "looks like a level, not a game" if is_level else "is no game"
        raise report.refusal(
            first.number, f"this {verdict}. A game starts with the line 'BasicGame'."
        )
    if start := next((line for line in lines if line.words[0] in ROOTS), None):
        raise report.refusal(
            first.number, f"the game starts on line {start.number}. Remove the text above it."
        )
    raise report.refusal(first.number, unknown("first word", first.words[0], ROOTS))


def _looks_like_level(source: Source) -> bool:
    """Whether it is a generator's level, or a grid: lines mostly of one length, and not sentences."""
    rows = [line.rstrip() for line in source.lines() if line.strip()]
    if GRID_HEADING in rows:
        return True
    even = sum(len(row) == len(rows[0]) for row in rows)
    sentences = sum(len(set(_WORD.findall(row))) >= _WORDS_IN_SENTENCE for row in rows)
    return 2 * even > len(rows) > 1 and 2 * sentences < len(rows)


def _warn_of_traps(source: Source, root: Line, report: Reporter) -> None:
    """Text that plays here, but that the Java reference cannot read."""
    for number, text in enumerate(source.lines(), start=1):
        if set(text) == {"#"}:
            report.warn(
                number, "a line of nothing but # crashes the Java reference. Put a space after it."
            )
    headers = [header.words[0] for header in root.children]
    for header in root.children[: headers.index("SpriteSet") if "SpriteSet" in headers else 0]:
        if header.words[0] in ("InteractionSet", "TerminationSet"):
            report.warn(
                header.number,
                f"the Java reference needs SpriteSet before {header.words[0]}.",
            )


def _read_options(root: Line, report: Reporter) -> GameOptions:
    _, settings = split_words(root.words, root, report)
    warn_of_unused(settings, [GAME_OPTIONS], "the game", report)
    options = bind_common(GAME_OPTIONS, settings, report)
    if not 1 <= options.no_players <= MAX_PLAYERS:
        raise report.refusal(
            root.number,
            f"this is a game for {options.no_players} players (no_players={options.no_players}). "
            "Only games for one or two can be run.",
        )
    if options.square_size != -1 and not 1 <= options.square_size <= MAX_BLOCK_SIZE:
        report.error(root.number, f"square_size must be from 1 to the limit of {MAX_BLOCK_SIZE:,}.")
    if not 0 <= options.no_counters <= MAX_COUNTERS:
        report.error(root.number, f"no_counters must be from 0 to the limit of {MAX_COUNTERS}.")
    return options


def _read_blocks(root: Line, report: Reporter) -> dict[str, list[Line]]:
    blocks: dict[str, list[Line]] = {name: [] for name in BLOCKS}
    for header in root.children:
        name = header.words[0]
        if name not in BLOCKS:
            is_entry = ">" in header.words or name in TERMINATIONS
            outside = (
                f"{quote(header.text)} is outside any block. Indent it under its block's name."
            )
            report.error(header.number, outside if is_entry else unknown("block", name, BLOCKS))
            continue
        blocks[name] += header.children
        for entry in header.children if name != "SpriteSet" else []:
            for nested in entry.descendants():
                report.error(
                    nested.number,
                    f"{quote(nested.text)} is indented under line {entry.number}, "
                    "where the Java reference would drop it. Line the two up.",
                )
    return blocks


def _read_endings(lines: list[Line], names: Names, report: Reporter) -> tuple[Ending, ...]:
    endings = []
    for line in lines:
        name = line.words[0]
        declaration = TERMINATIONS.get(name)
        if declaration is None:
            report.error(line.number, unknown("termination", name, TERMINATIONS))
            continue
        _, settings = split_words(line.words, line, report)
        warn_of_unused(settings, [declaration], name, report)
        if termination := bind(declaration, settings, line=line.number, names=names, report=report):
            endings.append(Ending(line.number, termination))
    return tuple(endings)


def _read_mapping(lines: list[Line], report: Reporter) -> dict[str, MappedTypes]:
    mapping = {"w": MappedTypes(None, ("wall",)), "A": MappedTypes(None, ("avatar",))}
    for line in lines:
        halves = split_at_arrow(line, "c > type type", report)
        if halves is None:
            continue
        key, names = " ".join(halves[0]), halves[1]
        if len(key) > 1:
            report.warn(line.number, f"only the first character of {quote(key)} is mapped.")
        if len(names) > MAX_LIST_ITEMS:
            report.error(
                line.number, f"{quote(key)} maps to more than the limit of {MAX_LIST_ITEMS} types."
            )
        mapping[key[0]] = MappedTypes(line.number, tuple(names))
    return mapping


def _read_obstacles(
    options: GameOptions, root: Line, names: Names, report: Reporter
) -> frozenset[int]:
    listed = [name for name in (options.obs or "wall").split(",") if name]
    for name in listed:
        if name not in names.types:
            report.warn(root.number, f"obs= names the {unknown('type', name, names.types)}")
    return frozenset(names.types[name] for name in listed if name in names.types)
