"""The generator, the path finder and the trigonometry, against known values."""

import math

import pytest

from support.scenes import Scene, observe
from tickscope.engine.core.trigonometry import arc_tangent, cosine_and_sine

BASE_ORDER = [(0, -10), (-10, 0), (0, 10), (10, 0)]
FIRST_STEPS = ["LUUUU", "LUUUU", "LL.RR", "DDDRR", "DDDRR"]


@pytest.mark.parametrize(("seed", "draws"), [(0, [2, 3]), (42, [2, 0]), (-1, [1, 1])])
def test_random_directions_are_those_of_java(seed, draws):
    state = Scene("*", sprites="x > RandomNPC", mapping="* > x x avatar").play("-", seed)
    assert observe(state, "x") == [BASE_ORDER[draw] for draw in draws]


@pytest.mark.parametrize(
    ("seed", "fifth", "sixth"),
    [
        (0, 10694089, 0.3090505681997092),
        (42, 5179452, 0.9420735430282128),
        (-1, 11107934, 0.6007954689329611),
    ],
)
def test_floats_and_doubles_are_those_of_java(seed, fifth, sixth):
    def spawned(float_chance, double_chance):
        sprites = f"nest > SpawnPoint stype=gem prob={float_chance!r}\nx > RandomNPC"
        rule = f"avatar TIME > spawn stype=box prob={double_chance!r}"
        state = Scene("Anxxxx", rule, sprites).play("-", seed)
        return len(observe(state, "gem")), len(observe(state, "box"))

    assert spawned(fifth / 2**24, sixth) == (0, 0)
    assert spawned((fifth + 1) / 2**24, math.nextafter(sixth, 1)) == (1, 1)


def test_equally_short_paths_are_chosen_as_by_javas_heap():
    def first_step(column, row):
        cells = [list("....." if y != 2 else "..x..") for y in range(5)]
        if cells[row][column] == "x":
            return "."
        cells[row][column] = "A"
        level = "/".join(map("".join, cells))
        ((x, y),) = observe(Scene(level, sprites="x > PathChaser stype=avatar").play("-"), "x")
        return "ULDR"[BASE_ORDER.index((x - 20, y - 20))]

    assert [
        "".join(first_step(column, row) for column in range(5)) for row in range(5)
    ] == FIRST_STEPS


@pytest.mark.parametrize(
    ("angle", "cosine", "sine"),
    [
        (0.0, 1.0, 0.0),
        (0.15, 0.9887710779360422, 0.14943813247359922),
        (0.6, 0.8253356149096783, 0.5646424733950354),
        (0.785, 0.7073882691671998, 0.706825181105366),
        (1.5707963267948966, 6.123233995736766e-17, 1.0),
        (-2.1, -0.5048461045998576, -0.8632093666488737),
        (3.141592653589793, -1.0, 1.2246467991473532e-16),
        (3.441592653589793, -0.9553364891256061, -0.29552020666133927),
        (4.71238898038469, -1.8369701987210297e-16, -1.0),
        (-14.7, -0.5335843865891177, -0.8457468311429343),
        (314.1592653589793, 1.0, 1.964386723728472e-15),
        (599.85, -0.9812029794822051, 0.19297853003700516),
    ],
)
def test_sine_and_cosine_are_those_of_strict_math(angle, cosine, sine):
    assert cosine_and_sine(angle) == (cosine, sine)


def test_sine_and_cosine_are_accurate_all_round():
    for step in range(-5000, 5000):
        angle = step * 0.15
        expected = (math.cos(angle), math.sin(angle))
        assert cosine_and_sine(angle) == pytest.approx(expected, abs=3e-16)


@pytest.mark.parametrize(
    ("y", "x", "angle"),
    [
        (0.3, 1.0, 0.2914567944778671),
        (0.6, 1.1, 0.49934672168013006),
        (-0.9, 1.0, -0.7328151017865066),
        (1.7, -1.2, 2.185459278717062),
        (-3.0, -0.7, -1.800028260071892),
        (0.0, -1.0, 3.141592653589793),
    ],
)
def test_arc_tangent_is_that_of_strict_math(y, x, angle):
    assert arc_tangent(y, x) == angle
