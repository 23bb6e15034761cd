"""Checks that need the whole game: faults in the types that it uses, and surprises."""

from collections.abc import Iterable
from itertools import islice

from tickscope.engine.errors import Reporter, quote, unknown
from tickscope.engine.language.binding import types_named
from tickscope.engine.language.description import EDGE, Description
from tickscope.engine.language.passes import passes
from tickscope.engine.limits import MAX_PASSES


def check_game(game: Description, first_line: int, report: Reporter) -> None:
    _check_types(game, report)
    _check_mapping(game, report)
    for extra in islice(passes(game.rules), MAX_PASSES, MAX_PASSES + 1):
        line = game.rules[extra.rule].line
        raise report.refusal(
            line, f"the game has more than the limit of {MAX_PASSES:,} rules, with repeats."
        )
    _warn_of_hoisting(game, report)
    if not report.errors and not any(ending.termination.can_end for ending in game.endings):
        report.warn(
            first_line, "no termination can end this game, so it is always lost at the tick limit."
        )


def _used_types(game: Description) -> set[int]:
    """The types that a level or the game itself may create."""
    mapped = {name for entry in game.mapping.values() if entry.line for name in entry.names}
    # A group in a mapping is left to the levels that use its character.
    waiting = [
        kind.itype
        for kind in game.types
        if kind.order >= 0 and kind.name in mapped and kind.class_name
    ]
    waiting += [kind.itype for kind in game.types[:2] if kind.family[-1] == kind.itype]
    for rule in game.rules:
        waiting += types_named(rule.effect, "CreatedType")
    return types_made_by(waiting, game)


def types_made_by(itypes: Iterable[int], game: Description) -> set[int]:
    """These types, those that their sprites create, and so on."""
    waiting = list(itypes)
    used: set[int] = set()
    while waiting:
        itype = waiting.pop()
        if itype not in used:
            used.add(itype)
            waiting += types_named(game.types[itype].behaviour, "CreatedType")
    return used


def _check_types(game: Description, report: Reporter) -> None:
    used = _used_types(game)
    for kind in game.types:
        if kind.itype in used:
            for defect in kind.defects:
                report.error(defect.line, defect.message)
        elif kind.order >= 0 and kind.class_name and kind.family[-1] == kind.itype:
            for defect in kind.defects:
                report.warn(
                    defect.line,
                    f"{quote(kind.name)} is never made, and could not be: {defect.message}",
                )
        finds_paths = kind.behaviour and kind.behaviour.finds_paths
        if finds_paths and kind.itype in used and not game.options.obs:
            report.warn(
                kind.line,
                f"{kind.class_name} goes around walls only, as in older versions of GVGAI. "
                "Newer ones need that on the first line: BasicGame obs=wall",
            )


def _check_mapping(game: Description, report: Reporter) -> None:
    known = [kind.name for kind in game.types]
    for character, entry in game.mapping.items():
        for name in entry.names:
            if name not in known:
                report.warn(
                    entry.line, f"{quote(character)} maps to the {unknown('type', name, known)}"
                )


def _warn_of_hoisting(game: Description, report: Reporter) -> None:
    first_mention: dict[tuple[int, int], int] = {}
    newest_pair = None
    for rule in game.rules:
        for pair in (pair for pair in rule.pairs if pair[1] != EDGE):
            if pair not in first_mention:
                first_mention[pair] = rule.line
                newest_pair = pair
            elif newest_pair and first_mention[pair] < first_mention[newest_pair] < rule.line:
                names = quote(" ".join(game.types[itype].name for itype in pair))
                report.warn(
                    rule.line,
                    f"the rule for {names} is hoisted: "
                    f"it runs with that of line {first_mention[pair]}, "
                    "before the lines in between.",
                )
