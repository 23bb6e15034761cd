"""The short cuts that the engine takes in a crowd must change nothing."""

from dataclasses import replace
from random import Random

import pytest

from support.scenes import Scene
from tickscope.engine import Action, Source
from tickscope.engine.cell_size import cell_size
from tickscope.engine.language.level import read_level
from tickscope.engine.tables import tabulate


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


@pytest.mark.parametrize("count", range(1, 9))
def test_a_sprite_meets_all_its_partners_however_many(count):
    pile = " ".join(["pad"] * count)
    scene = Scene("A1", rules="avatar pad > stepBack scoreChange=1", mapping=f"1 > {pile}")
    passing = replace(scene, rules="avatar pad > changeResource resource=gem value=0 scoreChange=1")
    assert scene.play("R").score == 1
    assert passing.play("R").score == count


@pytest.mark.parametrize(("heading", "cell"), [("LEFT", (80, 10)), ("DOWN", (10, 80))])
def test_traffic_gets_long_cells_and_collides_as_in_any(heading, cell):
    cells = list(("A" + "d" * 30 + "b" * 20).ljust(20 * 20, "."))
    Random(1).shuffle(cells)
    level = "/".join("".join(cells[start : start + 20]) for start in range(0, len(cells), 20))
    darts = f"dart > Missile orientation={heading} speed=0.7\nbox > RandomNPC speed=0.4"
    rules = "dart EOS > wrapAround\nbox EOS > stepBack\nbox dart > stepBack scoreChange=1"
    road = Scene(level, rules, darts)
    one_cell = replace(road, sprites=f"{darts}\nwhale > Immovable wMult=64 hMult=64")

    description = road.game().description
    level = read_level(Source("level", road.texts()[1]), description)
    assert cell_size(tabulate(description), level) == cell
    state, expected = road.play("-" * 100), one_cell.play("-" * 100)
    assert state.score == expected.score > 100
    assert places(state) == places(expected)
