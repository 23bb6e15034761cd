"""Random games that mix every class, effect and termination, written from their declarations."""

from dataclasses import dataclass, replace
from random import Random

from tickscope.engine import Action, Game, GameError, LimitError, State
from tickscope.engine.language.declarations import (
    EFFECTS,
    REQUIRED,
    SPRITE_CLASSES,
    TERMINATIONS,
    TRAITS,
)

AVATAR_CLASSES = [name for name, found in SPRITE_CLASSES.items() if found.implementation.actions]
OTHER_CLASSES = [name for name in SPRITE_CLASSES if name not in AVATAR_CLASSES]
COMMON_EFFECTS = ["stepBack", "bounceForward", "transformTo", "reverseDirection", "undoAll"]
LONE_EFFECTS = ["killSprite", "wrapAround", "turnAround", "flipDirection", "stepBack", "spawn"]
DELAYED_EFFECTS = ["killAll", "transformToAll", "setSpeedForAll", "undoAll"]

CROWD = 300  # Past this many sprites a game has exploded, and has no more to teach.

DIRECTIONS = ["UP", "LEFT", "DOWN", "RIGHT"]
FLAGS = ["True", "False"]
USUAL_VALUES = {
    "cython.int": [0, 1, 1, 2, 3, 5, -1],
    "float": [0.1, 0.25, 0.5, 0.8, 1, 2],
    "cython.bint": FLAGS,
    "PlayerFlags": FLAGS,
    "Direction": DIRECTIONS,
    "Numbers": ["1,0", "2,2"],
}
EXTREME_WHOLES = [0, -1, -7, 65536, 2**31 - 1, -(2**31)]
EXTREME_NUMBERS = [0, -1, -3.5, 1e-300, 63, 1e5, 107374182, 1e300, "NaN", "Infinity", "-Infinity"]
EXTREME_SIZES = [0, -2, 0.01, 7, 64]

# Each entry: the chance that a type has the parameter, and its values.
GRID_TRAITS = {
    "speed": (0.5, [0, 0.1, 0.25, 0.3, 0.5, 0.5, 1, 1, 2, -1]),
    "cooldown": (0.35, [1, 2, 3, 5]),
    "orientation": (0.4, DIRECTIONS),
    "healthPoints": (0.3, [1, 3, 6]),
    "limitHealthPoints": (0.1, [4, 8]),
    "maxHealthPoints": (0.05, [2, 10]),
    "singleton": (0.08, ["True"]),
    "timeToLive": (0.06, [0, 4, 20]),
    "rotateInPlace": (0.12, FLAGS),
    "is_oriented": (0.06, FLAGS),
    "is_static": (0.04, FLAGS),
    "only_active": (0.03, FLAGS),
    "stationary": (0.03, FLAGS),
    "hidden": (0.05, FLAGS),
    "solid": (0.3, ["True"]),
    "wMult": (0.07, [0.5, 1.5, 2, 3]),
    "hMult": (0.07, [0.5, 1.5, 2]),
}
CONTINUOUS_TRAITS = GRID_TRAITS | {
    "physicstype": (1, ["CONT"]),
    "speed": (0.7, [0, 1, 2.5, 4, 9]),
    "mass": (0.4, [0.2, 0.5, 2]),
    "gravity": (0.5, [0.2, 0.8, 1]),
    "friction": (0.4, [0.02, 0.1, 0.5]),
    "max_speed": (0.4, [3, 8, 15]),
    "jump_strength": (0.3, [4, 12]),
    "rotation": (0.2, [1, 4.7]),
    "on_ground": (0.05, FLAGS),
}
RULE_OPTIONS = {
    "scoreChange": (0.5, [-2, 1, 3]),
    "scoreChangeIfKilled": (0.1, [7]),
    "repeat": (0.07, [2, 3]),
    "counter": (0.1, ["1,0", "1,2"]),
    "counterElse": (0.05, ["0,1"]),
    "applyScore": (0.03, ["False"]),
    "enabled": (0.02, ["False"]),
    "inBatch": (0.05, ["False"]),
}


@dataclass(frozen=True)
class Mix:
    rules: str
    level: str

    def start(self, seed: int = 0) -> State:
        return Game.from_text(self.rules, self.level).start(0, seed)


def mix(seed: int, *, extreme: bool = False) -> Mix:
    """A game that loads. An extreme one has absurd numbers, and makes any type from any other."""
    rng = Random(seed)
    while True:
        written = _Writer(rng, extreme).write()
        try:
            written.start()
        except GameError:
            continue
        return written


def wander(state: State, seed: int, count: int) -> list[Action]:
    """Random actions that often repeat, so that the avatar gets about."""
    rng = Random(seed)
    actions: list[Action] = []
    while len(actions) < count:
        actions += [rng.choice([*state.actions, Action.NIL])] * rng.randint(1, 3)
    return actions[:count]


def history(state, actions):
    frames = []
    for action in actions:
        try:
            state.advance(action)
        except LimitError:
            break
        sprites = state.sprites(hidden=True)
        if len(sprites) > CROWD:
            break
        # Sprites that differ only in these count as equal. As text, NaN equals itself.
        more = repr([(s.speed, s.rotation, s.width, s.height, s.max_health) for s in sprites])
        frames.append((state.score, state.outcome, state.events, sprites, more))
    return frames


def without_short_cuts(tables):
    """Tables that trust no declaration: every sprite is copied and updated, with memory to spare."""
    plain = {"idle": False, "fixed": False, "updates_in_bulk": False}
    plain |= {"ground_passes": 2**64 - 1, "creates": True}
    return replace(
        tables,
        type_parameters=[parameters | plain for parameters in tables.type_parameters],
        max_created=tables.max_created + CROWD,
        extra_memory=tables.extra_memory + 16,
        obstacles=tables.description.obstacles,
    )


class _Writer:
    def __init__(self, rng: Random, extreme: bool) -> None:
        self.rng = rng
        self.extreme = extreme
        self.share_continuous = rng.choice([0, 0, 0, 0.3, 0.9])
        self.groups = {"pack": ["p1", "p2"], "herd": ["h1", "h2", "h3"]}
        self.loners = [f"s{number}" for number in range(rng.randint(2, 5))]
        self.avatars = rng.choice([["avatar"], ["hero", "twin"]])
        self.leaves = ["gem", "key", "rock", "p1", "p2", "h1", "h2", "h3", *self.loners]
        self.all_types = [*self.leaves, *self.groups, *self.avatars, "avatar", "wall"]

    def write(self) -> Mix:
        rng = self.rng
        blocks = {
            "SpriteSet": self.sprite_set(),
            "InteractionSet": self.interaction_set(),
            "LevelMapping": self.mapping(),
            "TerminationSet": [self.termination() for _ in range(rng.randint(0, 2))],
        }
        sizes = [1, 2, 1000] if self.extreme else [10, 24, 49]
        size = rng.choice(["", *(f" square_size={size}" for size in [20, *sizes])])
        lines = [f"BasicGame obs=wall,rock no_counters={rng.randint(0, 2)}{size}"]
        for name, entries in blocks.items():
            lines += [f"    {name}", *(f"        {entry}" for entry in entries)]
        return Mix("\n".join(lines) + "\n", self.level())

    def sprite_set(self) -> list[str]:
        rng = self.rng
        families = [
            ["gem > Resource limit=4 value=2"],
            [f"key > Resource limit={rng.randint(1, 9)}"],
            ["rock > Immovable solid=True"],
            self.family("pack", self.groups["pack"], OTHER_CLASSES),
            self.family("herd", self.groups["herd"], OTHER_CLASSES),
            self.family("avatar", self.avatars if len(self.avatars) > 1 else [], AVATAR_CLASSES),
            *(self.family(name, [], OTHER_CLASSES) for name in self.loners),
        ]
        if rng.random() < 0.5:
            families.append(["wall > Immovable solid=True"])
        rng.shuffle(families)
        return ["floor > Immovable hidden=True", *(line for lines in families for line in lines)]

    def family(self, name: str, children: list[str], classes: list[str]) -> list[str]:
        if children and self.rng.random() < 0.5:
            return [f"{name} >", *(f"    {self.sprite(child, classes)}" for child in children)]
        subtypes = [f"    {child} > {self.optional(GRID_TRAITS)}" for child in children]
        return [self.sprite(name, classes), *subtypes]

    def sprite(self, name: str, classes: list[str]) -> str:
        declaration = SPRITE_CLASSES[self.rng.choice(classes)]
        continuous = self.rng.random() < self.share_continuous
        traits = self.optional(CONTINUOUS_TRAITS if continuous else GRID_TRAITS)
        return f"{name} > {declaration.name} {self.parameters(declaration)} {traits}"

    def interaction_set(self) -> list[str]:
        rng = self.rng
        rules = [self.rule() for _ in range(rng.randint(6, 22))]
        for name in ["avatar", *self.groups, *self.loners]:  # Keep most sprites in play.
            if rng.random() < 0.7:
                effect = rng.choice(["stepBack"] * 3 + ["wallStop", "wallBounce", "wallReverse"])
                rules.append(f"{name} wall > {effect}")
        rng.shuffle(rules)
        return rules

    def rule(self) -> str:
        rng = self.rng
        first = rng.choice([*self.all_types, "avatar", *self.groups])
        partners = " ".join(rng.choices(self.all_types, k=rng.choice([1, 1, 2, 4])))
        effects = rng.choice([COMMON_EFFECTS, *[list(EFFECTS)] * 4])
        schedule = ""
        if rng.random() < 0.2:
            partners = rng.choice(["EOS", "TIME"])
            effects = rng.choice([LONE_EFFECTS, list(EFFECTS)])
        declaration = EFFECTS[rng.choice(effects)]
        settings = self.parameters(declaration)
        if declaration.name == "addTimer":
            delayed = EFFECTS[rng.choice(DELAYED_EFFECTS)]
            settings = f"ftype={delayed.name} {self.parameters(delayed)}"
        if declaration.name == "addTimer" or partners == "TIME":
            schedule = f"timer={self.pick([1, 3, 7, 12])} repeating={rng.choice(FLAGS)}"
            schedule += rng.choice(["", " nextExecution=5"])
        options = self.optional(RULE_OPTIONS)
        return f"{first} {partners} > {declaration.name} {settings} {schedule} {options}"

    def termination(self) -> str:
        declaration = TERMINATIONS[self.rng.choice(list(TERMINATIONS))]
        limits = {"Timeout": [40, 70], "SpriteCounterMore": [9, 20]}.get(declaration.name, [0, 7])
        return f"{declaration.name} {self.parameters(declaration)} limit={self.rng.choice(limits)}"

    def parameters(self, declaration) -> str:
        return " ".join(
            f"{name}={self.value(parameter.annotation)}"
            for name, parameter in declaration.parameters.items()
            if parameter.annotation != "RuleId"
            and (parameter.default is REQUIRED or name == "stype1" or self.rng.random() < 0.5)
        )

    def value(self, annotation: str) -> object:
        rng = self.rng
        if annotation in USUAL_VALUES:
            return self.pick(USUAL_VALUES[annotation], annotation)
        if annotation.endswith("s"):
            return ",".join(str(self.value(annotation[:-1])) for _ in range(rng.choice([1, 1, 2])))
        if annotation == "EffectName":
            return rng.choice(COMMON_EFFECTS)
        if annotation == "ResourceId":
            return rng.choice(["gem", "gem", "key"])
        if annotation == "CreatedType" and not self.extreme and rng.random() < 0.9:
            return rng.choice(self.leaves)
        return rng.choice(self.all_types)

    def optional(self, table) -> str:
        return " ".join(
            f"{name}={self.trait(name, values)}"
            for name, (chance, values) in table.items()
            if self.rng.random() < chance
        )

    def trait(self, name: str, values: list) -> object:
        if name in ("wMult", "hMult") and self.extreme:
            return self.rng.choice(EXTREME_SIZES)
        if name in TRAITS.parameters:
            return self.pick(values, TRAITS.parameters[name].annotation)
        return self.rng.choice(values) if name == "repeat" else self.pick(values)

    def pick(self, values: list, annotation: str = "int") -> object:
        if self.extreme and self.rng.random() < 0.25:
            values = {"int": EXTREME_WHOLES, "float": EXTREME_NUMBERS}.get(
                annotation.removeprefix("cython."), values
            )
        return self.rng.choice(values)

    def mapping(self) -> list[str]:
        entries = [f"{chr(ord('a') + i)} > floor {name}" for i, name in enumerate(self.leaves)]
        heap = " ".join(self.rng.choices(self.leaves, k=60 if self.extreme else 2))
        return [*entries, f"* > {heap}", ". > floor", f"A > floor {self.avatars[0]}"]

    def level(self) -> str:
        rng = self.rng
        width, height = rng.randint(5, 11), rng.randint(5, 9)
        characters = [chr(ord("a") + i) for i in range(len(self.leaves))]
        characters += ["*", "w", "w"] + ["."] * rng.choice([8, 20])
        rows = [rng.choices(characters, k=width) for _ in range(height)]
        if rng.random() < 0.7:
            rows = [["w", *row, "w"] for row in [["w"] * width, *rows, ["w"] * width]]
        rows[rng.randint(1, height - 1)][rng.randint(1, width - 1)] = "A"
        return "".join("".join(row) + "\n" for row in rows)
