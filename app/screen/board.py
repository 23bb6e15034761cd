"""The board at one tick, and what the game did to get there."""

from collections.abc import Iterable, Sequence

from tickscope.arena.evidence import plain
from tickscope.arena.evidence.plain import Json
from tickscope.arena.evidence.summary import sample_of
from tickscope.arena.history import Branch, final_score
from tickscope.arena.recording import Recording
from tickscope.engine import Action, Game, Sprite, State

_MAX_FIRED = 100
_PREVIEW_SAMPLES = 6


def sprites_json(sprites: Iterable[Sprite], block_size: int) -> list[list[object]]:
    """Rows, since there are many: id, type, x, y, and an object with whatever else is of note."""
    rows: list[list[object]] = []
    for sprite in sprites:
        more: Json = {}
        if sprite.orientation != (0, 0):
            more["orientation"] = [plain.figure(part) for part in sprite.orientation]
        if sprite.width != block_size or sprite.height != block_size:
            more["size"] = [sprite.width, sprite.height]
        if sprite.speed:
            more["speed"] = plain.figure(sprite.speed)
        if sprite.rotation:
            more["rotation"] = plain.figure(sprite.rotation)
        if sprite.max_health or sprite.health:
            more["health"] = [sprite.health, sprite.max_health]
        if resources := sprite.resources:
            more["resources"] = resources
        rows.append([sprite.id, sprite.itype, sprite.x, sprite.y, *([more] if more else [])])
    return rows


def board_json(state: State, game: Game) -> Json:
    changing = (kind.itype for kind in game.description.types if not game.is_fixed(kind.itype))
    sprites = (sprite for itype in changing for sprite in state.sprites(itype=itype, hidden=True))
    return {
        "tick": state.tick,
        "sprites": sprites_json(sprites, state.block_size),
        "avatar": sprites_json([state.avatar], state.block_size)[0],
        "alive": state.avatar.alive,
        "actions": state.actions,
        "score": final_score(state),
        "outcome": state.outcome,
    }


def arrival_json(recording: Recording, branch: Branch, tick: int) -> Json:
    """The rules that the previous action set off. Repeats of one rule on the same two types are counted."""
    if tick == 0:
        return {"fired": [], "ending": None}
    description = recording.game.description
    state = recording.state_at(tick - 1, branch)
    was_dead = not state.avatar.alive
    fired: dict[tuple[int, int, int, bool], Json] = {}
    for each in state.trace(branch.moves[tick - 1].action):
        is_fatal = each.avatar_dead and not was_dead and not state.avatar.alive
        was_dead = each.avatar_dead
        entry = fired.setdefault(
            (each.rule, each.first_type, each.second_type, is_fatal),
            {
                "line": description.rules[each.rule].line,
                "effect": description.rules[each.rule].effect_name,
                "first": each.first_type,
                "second": each.second_type,
                "fatal": is_fatal,
                "score": 0,
                "times": 0,
                "places": [],
            },
        )
        entry["score"] += each.score
        entry["times"] += 1
        if each.first_type >= 0 and entry["times"] <= _MAX_FIRED:
            entry["places"].append([each.x / state.block_size, each.y / state.block_size])
    ending = None if state.ending is None else description.endings[state.ending].line
    return {"fired": list(fired.values()), "ending": ending}


def preview_json(state: State, game: Game, actions: Sequence[Action]) -> Json:
    """Where some actions lead, in the same sample of the future that the panels' routes show."""
    future = sample_of(state)
    route = plain.cells(future.route(actions), plain.MAX_PATH)
    others = [state.copy() for _ in range(_PREVIEW_SAMPLES)]
    for other in others:
        other.follow(actions)
    is_random = any(
        (other.sprites(), other.score) != (future.sprites(), future.score) for other in others
    )
    return {
        "actions": actions,
        "route": route,
        "random": is_random,
        "board": board_json(future, game),
    }
