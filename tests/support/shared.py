"""The outside data that may lie beside the project: GVGAI's games and the reference's traces."""

import gzip
import json
from collections import Counter
from pathlib import Path

import pytest

from tickscope.engine import Action

SHARED = Path(__file__).resolve().parents[3] / "shared"

needs_shared = pytest.mark.skipif(
    not SHARED.is_dir(), reason="../shared, with the reference's games and traces, is absent"
)


def gvgai_game(name):
    return next(SHARED.glob(f"gvgai/examples/*/{name}.txt"))


def two_player_game(name):
    return SHARED / "2player" / f"{name}.txt"


def traced(folder):
    return sorted(
        path.name.removesuffix(".jsonl.gz") for path in SHARED.glob(f"{folder}/*.jsonl.gz")
    )


def episodes(trace):
    with gzip.open(trace, "rt", encoding="utf-8") as lines:
        return [json.loads(line) for line in lines]


def assert_exact(game, level, episode, seat=0):
    """After every action the same score and sprites as the reference, and the same outcome."""
    state = game.start(level, episode["seed"]).for_seat(seat)
    assert state.block_size == episode["block_size"]
    episode = by_player(episode)
    available = [[each.name for each in state.actions_of(player)] for player in range(game.players)]
    assert available == episode["available"]
    types = game.description.types
    fixed_names = {kind.name for kind in types if game.is_fixed(kind.itype)}
    changeable = [kind.itype for kind in types if kind.name not in fixed_names]
    expected = {}
    for tick, frame in enumerate(episode["frames"]):
        where = f"{level.name}, seed {episode['seed']}, frame {tick}"
        expected |= {sprite[0]: _from_trace(*sprite) for sprite in frame["put"]}
        for sprite_id in frame["gone"]:
            assert expected.pop(sprite_id, None), where
        if tick == 0:
            _assert_same_sprites(state.sprites(hidden=True), expected.values(), where)
            # Scenery cannot change here. If it does in the trace, it comes back as a difference.
            expected = {key: row for key, row in expected.items() if row[0] not in fixed_names}
        else:
            assert state.outcome is None, where
            state.advance_all([Action[name] for name in episode["actions"][tick - 1]])
            sprites = [s for itype in changeable for s in state.sprites(itype=itype, hidden=True)]
            _assert_same_sprites(sprites, expected.values(), where)
        assert list(state.scores) == frame["scores"], where
    assert list(state.outcomes) == (episode["outcomes"] or [None] * game.players)


def by_player(episode):
    """A single player's episode, in the form of one for two."""
    if "outcomes" in episode:
        return episode
    return episode | {
        "available": [episode["available"]],
        "actions": [[action] for action in episode["actions"]],
        "frames": [frame | {"scores": [frame["score"]]} for frame in episode["frames"]],
        "outcomes": None if episode["outcome"] == "unfinished" else [episode["outcome"]],
    }


def _from_trace(_id, name, x, y, heading_x, heading_y, health, held):
    return name, x, y, health, frozenset(held.items()), (heading_x, heading_y)


def _assert_same_sprites(sprites, expected, where):
    ours = Counter(
        (s.type, s.x, s.y, s.health, frozenset(s.resources.items()), s.orientation) for s in sprites
    )
    theirs = Counter(expected)
    if ours.items() == theirs.items():
        return
    surplus = sorted((ours - theirs).elements())
    missing = sorted((theirs - ours).elements())
    assert [row[:5] for row in surplus] == [row[:5] for row in missing], (where, surplus, missing)
    for our, their in zip(surplus, missing, strict=True):
        assert our[5] == pytest.approx(their[5], abs=1e-9), (where, our, their)
