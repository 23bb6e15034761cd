"""What the lines of a game for two mean for each player, in words."""

from collections.abc import Iterator
from typing import Any

from tickscope.engine.language.description import Description, Ending, Rule, SpriteType
from tickscope.engine.tables import scores_by_player

_RESULTS: dict[tuple[bool, ...], str] = {
    (True, True): "Both players win.",
    (True, False): "Player 0 wins, and player 1 loses.",
    (False, True): "Player 1 wins, and player 0 loses.",
    (False, False): "Both players lose.",
}


def notes_by_line(game: Description) -> dict[int, str]:
    if game.players == 1:
        return {}
    sentences = [
        *((kind.line, _of_type(kind)) for kind in game.types),
        *((rule.line, _of_rule(rule)) for rule in game.rules),
        *((ending.line, _of_ending(ending)) for ending in game.endings),
    ]
    return {line: note for line, parts in sentences if line and (note := " ".join(parts))}


def _of_type(kind: SpriteType) -> Iterator[str]:
    blind = [player for player in range(2) if kind.traits.is_hidden_from(player)]
    if len(blind) == 1:
        yield f"It is hidden from player {blind[0]} alone."


def _of_rule(rule: Rule) -> Iterator[str]:
    for opening, written in (
        ("It pays", rule.options.scoreChange),
        ("A killing blow pays", rule.options.scoreChangeIfKilled),
    ):
        first, second = scores_by_player(written, 2)
        if first or second:
            yield f"{opening} {first} to player 0, and {second} to player 1."


def _of_ending(ending: Ending) -> Iterator[str]:
    results = ending.results(2)
    declared: Any = ending.termination
    if len(results) == 1:
        yield _RESULTS[results.pop()]
    elif results and getattr(declared, "use_counter", False):
        yield "The counters decide who wins."
    elif results:
        yield "The higher score wins. With equal scores both win, unless both have 0."
