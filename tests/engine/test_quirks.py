"""Corners of the reference that only traces of generated games brought to light."""

import pytest

from support.scenes import Case, Scene

HEALING = "avatar pad > addHealthPointsToMax scoreChange=1 applyScore=False"
TELEPORT = "avatar x > teleportToExit"

CASES = [
    Case("addHealthPointsToMax overrules applyScore", Scene("Ap", HEALING), "R", {"score": 1}),
    Case(
        "collecting what is no resource scores at first",
        Scene("Ap", "pad avatar > collectResource scoreChange=1"),
        "R",
        {"score": 1},
    ),
    Case(
        "an effect with no partner scores as it last did",
        Scene("pA", "avatar pad EOS > killIfFromAbove scoreChange=1"),
        "LL",
        {"score": 0},
    ),
    Case(
        "a spawner leads to what it now spawns",
        Scene("Axp", TELEPORT, "x > BomberRandomMissile stypeMissile=pad prob=0"),
        "R",
        {"avatar": [(20, 0)]},
    ),
    Case(
        "a spawner of several leads nowhere",
        Scene("Axw", TELEPORT, "x > SpawnPointMultiSprite stypes=pad prob=0"),
        "R",
        {"avatar": [(10, 0)]},
    ),
    Case(
        "an avatar that no one plays has no score to remove",
        Scene(
            "Ap",
            "pad TIME > spawn stype=twin scoreChange=5\ntwin pad > removeScore",
            "twin > MovingAvatar",
        ),
        "-",
        {"score": 5},
    ),
    Case(
        "a target 100 rows down stands for one in the next column",
        Scene(
            "d..x/A...",
            sprites="x > PathChaser stype=dart\ndart > Missile orientation=DOWN speed=100",
        ),
        "--",
        {"dart": [(0, 1000)], "x": [(10, 0)]},
    ),
]


@pytest.mark.parametrize("case", CASES, ids=str)
def test_quirk(case):
    case.check()
