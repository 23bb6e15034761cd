"""What each sprite class does in its turn."""

from math import cos, sin

import pytest

from support.scenes import Case, Scene, about, observe
from tickscope.engine import Action
from tickscope.engine.language.declarations import SPRITE_CLASSES

OPEN = "A..../...../..x../...../....."
WALLED = "Awx/.w./..."
CONT = "physicstype=CONT"


def other(declaration, moves, expected, level=OPEN, rules=""):
    scene = Scene(level, rules, f"x > {declaration}")
    return Case(declaration.split()[0], scene, moves, expected)


def avatar(declaration, moves, expected, level="...../...../..A../...../.....", rules=""):
    scene = Scene(level, rules, f"avatar > {declaration}")
    return Case(declaration.split()[0], scene, moves, expected)


SIMPLE = [
    other("Immovable speed=1 orientation=UP", "--", {"x": [(20, 20)], "x.category": ["static"]}),
    other("Immovable timeToLive=1", "-", {"x": [(20, 20)]}),
    other("Immovable timeToLive=1", "--", {"x": []}),
    other("Passive speed=1 orientation=UP", "--", {"x": [(20, 10)], "x.category": ["movable"]}),
    other("SpriteProducer", "--", {"x": [(20, 20)]}),
    other("Door", "--", {"x": [(20, 20)], "x.category": ["portal"]}),
    other("Conveyor orientation=LEFT speed=1", "--", {"x": [(20, 20)], "x.orientation": [(-1, 0)]}),
    other("Portal stype=pad", "R", {"avatar": [(30, 0)]}, "Ax.p", "avatar x > teleportToExit"),
    other(
        "Resource value=2 limit=3",
        "RR",
        {"avatar.resources": [{"x": 3}]},
        "Axx",
        "x avatar > collectResource",
    ),
    other(
        "ResourcePack resource_name=gem value=5 limit=9",
        "R",
        {"avatar.resources": [{"gem": 3}]},
        "Ax",
        "x avatar > collectResource",
    ),
    other("Missile orientation=UP speed=0.25", "---", {"x": [(20, 16)]}),
    other("Missile orientation=UP cooldown=3", "-----", {"x": [(20, 10)]}),
    other("ErraticMissile orientation=LEFT", "---", {"x": [(0, 20)]}),
    other("RandomMissile", "---", {"x": [(20, 40)]}),
    other("Flicker limit=2", "---", {"x": [(20, 20)]}),
    other("Flicker limit=2", "----", {"x": []}),
    other("OrientedFlicker orientation=UP speed=1", "--", {"x": [(20, 10)]}),
    other("Spreader stype=pad", "--", {"pad": [(20, 10), (10, 20), (20, 30), (30, 20)]}),
]
PRODUCERS = [
    other("SpawnPoint stype=pad cooldown=2 total=2", "---", {"pad": [(20, 20)] * 2, "x": []}),
    other("SpawnPoint stype=pad prob=0", "---", {"pad": []}),
    other("SpawnPoint stype=dart spawnorientation=UP", "-", {"dart.orientation": [(0, -1)]}),
    other("Bomber stype=pad speed=1", "---", {"pad": [(20, 20), (20, 20), (30, 20)]}),
    other("RandomBomber stype=pad", "-", {"pad": [(20, 30)], "x": [(20, 30)]}),
    other("BomberRandomMissile stypeMissile=pad,box", "-", {"pad": [], "box": [(20, 20)]}),
    other(
        "SpawnPointMultiSprite stypes=pad,box total=1",
        "--",
        {"pad": [(20, 20)], "box": [(20, 20)], "x": []},
    ),
]
NPCS = [
    other("RandomNPC", "--", {"x": [(30, 30)], "x.category": ["npc"]}),
    other("RandomNPC cons=1", "---", {"x": [(20, 40)]}),
    other("RandomInertial mass=0.5", "-", {"x.speed": [2], "x.orientation": [(0, 1)]}),
    other("Chaser stype=avatar", "--", {"x": [(10, 0)]}, "Aw.x"),
    other("Chaser stype=avatar maxDistance=20", "-", {"x": [(30, 10)]}, "A..x"),
    other("Chaser stype=pad", "-", {"x": [(20, 30)]}),
    other("Fleeing stype=avatar", "-", {"x": [(30, 20)]}),
    other("LOSChaser stype=avatar", "---", {"x": [(0, 30)]}, "x/././././A"),
    other("LOSChaser stype=avatar", "--", {"x": [(30, 30)]}),
    other("PathChaser stype=avatar", "---", {"x": [(10, 20)]}, WALLED),
    other("PathChaser stype=avatar", "---", {"x": [(20, 0)]}, "Awx"),
    other("AlternateChaser stype1=avatar stype2=pad", "--", {"x": [(10, 0)]}, "A.px"),
    other("RandomAltChaser stype1=avatar stype2=pad", "--", {"x": [(10, 0)]}, "A..x"),
    other("RandomAltChaser stype1=avatar stype2=pad epsilon=1", "-", {"x": [(30, -10)]}, "A..x"),
    other("PathAltChaser stype1=avatar stype2=pad", "---", {"x": [(10, 20)]}, WALLED),
    other(  # It keeps going to where its dead target was.
        "PathAltChaser stype1=pad stype2=pad",
        "---",
        {"x": [(10, 0)], "pad": []},
        "Ap..x",
        "pad TIME > killSprite",
    ),
    other("RandomPathAltChaser stype1=avatar stype2=pad", "---", {"x": [(10, 20)]}, WALLED),
    other(f"Walker {CONT} orientation=LEFT", "---", {"x": [(10, 20)]}),
    other(f"WalkerJumper {CONT} orientation=RIGHT speed=1", "---", {"x": [(25, 20)]}),
]
AVATARS = [
    avatar("MovingAvatar", "RDD", {"avatar": [(30, 40)]}),
    avatar("MovingAvatar cooldown=2", "RRR", {"avatar": [(30, 20)]}),
    avatar("HorizontalAvatar", "RU", {"avatar": [(30, 20)]}),
    avatar("VerticalAvatar", "RU", {"avatar": [(20, 10)]}),
    avatar("NullAvatar", "RU", {"avatar": [(20, 20)]}),
    avatar("FlakAvatar stype=box", "L!", {"box": [(10, 20)], "box.category": ["from_avatar"]}),
    avatar("FlakAvatar stype=box ammo=gem", "!", {"box": []}),
    avatar("OrientedAvatar", "UU", {"avatar": [(20, 10)], "avatar.orientation": [(0, -1)]}),
    avatar("ShootAvatar stype=dart", "U!", {"dart": [(20, 10)], "dart.orientation": [(0, -1)]}),
    avatar(
        "ShootAvatar stype=box,pad ammo=gem",
        "R!!",
        {"box": [(20, 0)], "pad": [(20, 0)], "avatar.resources": [{}]},
        "Ag.",
        "gem avatar > collectResource",
    ),
    avatar("ShootOnlyAvatar stype=box,pad", "U", {"pad": [(30, 20)], "avatar": [(20, 20)]}),
    avatar("MissileAvatar", "UUU", {"avatar": [(40, 20)]}),
    avatar("OngoingAvatar", "L--", {"avatar": [(0, 20)]}),
    avatar("OngoingShootAvatar stype=box", "U!", {"avatar": [(20, 10)], "box": [(20, 0)]}),
    avatar("OngoingTurningAvatar spawnBehind=pad", "-LU", {"pad": [(20, 20), (30, 20)]}),
    avatar(
        "AimedAvatar stype=dart",
        "D!",
        {"dart.orientation": about(*[(cos(0.15), sin(0.15))] * 2), "avatar": [(20, 20)]},
    ),
    avatar(
        f"SpaceshipAvatar stype=box {CONT}",
        "!RD",
        {"box": [(30, 20)] * 2, "avatar.orientation": about((-cos(0.3), -sin(0.3)))},
    ),
    avatar(f"LanderAvatar {CONT}", "LUD", {"avatar.orientation": about((cos(0.3), -sin(0.3)))}),
    avatar(f"CarAvatar {CONT}", "--D", {"avatar": [(32, 20)], "avatar.speed": about(4)}),
    avatar(f"BirdAvatar {CONT}", "!", {"avatar.orientation": about((0.0995, -0.995))}),
    avatar(f"PlatformerAvatar {CONT} on_ground=True", "!", {"avatar": [(20, 15)]}),
    avatar(f"PlatformerAvatar {CONT}", "!", {"avatar": [(20, 20)]}),
    avatar(f"WizardAvatar stype=pad {CONT}", "-----U", {"pad": [(32, 20)]}),
]
CASES = SIMPLE + PRODUCERS + NPCS + AVATARS


@pytest.mark.parametrize("case", CASES, ids=str)
def test_class(case):
    case.check()


def test_every_class_has_a_case():
    assert {case.subject for case in CASES} == set(SPRITE_CLASSES)


@pytest.mark.parametrize(("ground", "jumps"), [("wall", True), ("pad", False)])
def test_only_solid_sprites_are_ground(ground, jumps):
    jumper = f"x > WalkerJumper {CONT} orientation=DOWN probability=1 jump_strength=20"
    state = Scene(f"xA/{ground[0]}.", f"x {ground} > stepBack", jumper).play()
    heights = []
    for _ in range(8):
        state.advance(Action.NIL)
        heights += observe(state, "x.y")
    assert (min(heights) < 0) == jumps
