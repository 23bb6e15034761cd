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


def traced(folder):
    return sorted(
        path.name.removesuffix(".jsonl.gz") for path in SHARED.glob(f"{folder}/*.jsonl.gz")
    )


def episodes(trace):
    with gzip.open(trace, "rt", encoding="utf-8") as lines:
        return [json.loads(line) for line in lines]


def assert_exact(game, level, episode):
    """After every action the same score and sprites as the reference, and the same outcome."""
    state = game.start(level, episode["seed"])
    assert state.block_size == episode["block_size"]
    assert [action.name for action in state.actions] == episode["available"]
    expected = {}
    for tick, frame in enumerate(episode["frames"]):
        if tick:
            assert state.outcome is None
            state.advance(Action[episode["actions"][tick - 1]])
        expected |= {sprite[0]: _from_trace(*sprite) for sprite in frame["put"]}
        for sprite_id in frame["gone"]:
            del expected[sprite_id]
        where = f"{level.name}, seed {episode['seed']}, frame {tick}"
        _assert_same_sprites(state, list(expected.values()), where)
        assert state.score == frame["score"], where
    assert (state.outcome or "unfinished") == episode["outcome"]


def _from_trace(_id, name, x, y, heading_x, heading_y, health, held):
    return name, x, y, health, tuple(sorted(held.items())), heading_x, heading_y


def _assert_same_sprites(state, expected, where):
    actual = [
        (s.type, s.x, s.y, s.health, tuple(sorted(s.resources.items())), *s.orientation)
        for s in state.sprites(hidden=True)
    ]
    surplus = sorted((Counter(actual) - Counter(expected)).elements())
    missing = sorted((Counter(expected) - Counter(actual)).elements())
    assert [sprite[:5] for sprite in surplus] == [sprite[:5] for sprite in missing], where
    for ours, theirs in zip(surplus, missing, strict=True):
        assert ours[5:] == pytest.approx(theirs[5:], abs=1e-9), where
