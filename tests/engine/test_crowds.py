"""Crowds of chasers find their prey by a sweep, which must choose just as a scan does."""

from random import Random

import pytest

from support.scenes import Scene
from tickscope.engine import Action


@pytest.mark.parametrize("physics", ["GRID", "CONT"])
@pytest.mark.parametrize("chaser", ["Chaser", "Fleeing", "PathChaser"])
@pytest.mark.parametrize("prey", ["moth", "insect"])
def test_one_large_pack_moves_like_many_small_ones(physics, chaser, prey):
    cells = list(("A" + "m" * 40 + "1" * 15 + "2" * 15).ljust(24 * 12, "."))
    Random(1).shuffle(cells)
    # Types are updated last first, so the packs of two types draw in the order of one.
    first, second = sorted(index for index, cell in enumerate(cells) if cell in "12")[14:16]
    cells = ["12"[index >= second] if cell in "12" else cell for index, cell in enumerate(cells)]
    assert (cells[first], cells[second]) == ("1", "2")
    level = "/".join("".join(cells[start : start + 24]) for start in range(0, len(cells), 24))
    hunter = f"{chaser} stype={prey} physicstype={physics} speed=2"
    sprites = f"insect >\n  moth > RandomNPC speed=0.3\nhound > {hunter}\nfox > {hunter}"

    scanning = Scene(level, sprites=sprites, mapping="1 > fox\n2 > hound").play()
    sweeping = Scene(level, sprites=sprites, mapping="1 > fox\n2 > fox").play()
    for _ in range(30):
        for state in (scanning, sweeping):
            state.advance(Action.NIL)
        assert places(sweeping) == places(scanning)


def places(state):
    return sorted((sprite.id, sprite.x, sprite.y) for sprite in state.sprites())
