"""Small games, written from a declaration alone, that show whether its attributes are true.

Each is played twice: as the engine plays it, and with every short cut that trusts a declaration
turned off. The two must agree, and the scenery that states share must stay as it was.
"""

import faulthandler
import multiprocessing
import sys
from contextlib import contextmanager, suppress
from copy import copy
from random import Random
from unittest.mock import patch

from support.generated import history, wander, without_short_cuts
from support.scenes import Scene
from tickscope.engine import Action, GameError, LimitError, Source
from tickscope.engine.core.compiled_level import CompiledLevel
from tickscope.engine.core.state import start
from tickscope.engine.language.declarations import (
    EFFECTS,
    REQUIRED,
    SPRITE_CLASSES,
    TERMINATIONS,
    Declaration,
)
from tickscope.engine.language.level import read_level
from tickscope.engine.language.parser import parse
from tickscope.engine.tables import tabulate

DECLARATIONS = SPRITE_CLASSES | EFFECTS | TERMINATIONS

_TICKS = 5
_MANY = 24  # More sprites than a state has spare slots for.
_SECONDS_A_GAME = 5  # A thousand times what one takes.
_VALUES = {
    "cython.int": [-1, 0, 1, 2, 2000],
    "float": [0.5, 1, 3],
    "cython.bint": [True, True, False],
    "PlayerFlags": [(True,), (False,)],
    "Direction": ["UP", "LEFT"],
    "Numbers": ["1,0"],
    "EffectName": ["undoAll"],
    "ResourceId": ["gem"],
    "ResourceIds": ["gem"],
}
_ACTORS = """\
actor > healthPoints=2
  hero > MovingAvatar
  box > Passive
  coin > Resource
  dart > Missile orientation=RIGHT
"""
_PARTNERS = ["Immovable", "Portal stype=pad", "Resource is_static=True", "Missile"]
_TRAITS = ["", "is_static=True", "speed=1 orientation=UP", "physicstype=CONT gravity=1 speed=2"]
# Alone or as a group. With no orientation, it rests until an effect makes it ORIENTED.
_NAMED_TYPES = ["{0} > Passive speed=1\n", "{0} > Passive speed=1\n  {0}_child >\n"]
# The counters differ at the end, and so the game is won, only if a verdict chooses between them.
_COUNTING = "counter=1,0 counterElse=0,1 scoreChange=1 scoreChangeIfKilled=1"
_COMPARING = f"Timeout limit={_TICKS - 1} use_counter=True compare=True"


@contextmanager
def misdeclared(name, attributes):
    """Lets the parser see a class or effect with other attributes. Its compiled code is the same."""
    implementation = DECLARATIONS[name].implementation
    fields = {
        key: copy(field)
        for key, field in getattr(implementation, "__dataclass_fields__", {}).items()
    }
    for key in fields.keys() & attributes.keys():  # For a parameter, it is the annotation.
        fields[key].type = attributes[key]
    others = {key: value for key, value in attributes.items() if key not in fields}
    wrong = type("_Misdeclared", (implementation,), others | {"__dataclass_fields__": fields})
    registry = next(each for each in (SPRITE_CLASSES, EFFECTS, TERMINATIONS) if name in each)
    with patch.dict(registry, {name: Declaration(name, wrong)}):
        yield


def complaint_about(name, attributes=None):
    """What is untrue in a declaration, or "". It runs apart, since a wrong one may well crash."""
    answers, sender = multiprocessing.Pipe(duplex=False)
    process = multiprocessing.Process(target=_answer, args=(sender, name, attributes or {}))
    process.start()
    sender.close()
    try:
        return answers.recv()
    except EOFError:
        return "it crashes or hangs. Does it use a sprite, paths or memory that it did not ask for?"
    finally:
        process.kill()
        process.join()


def _answer(sender, name, attributes):
    faulthandler.disable()
    with misdeclared(name, attributes):
        try:
            if name in EFFECTS:
                _probe_effect(EFFECTS[name])
            elif name in SPRITE_CLASSES:
                _probe_class(SPRITE_CLASSES[name])
            else:
                _probe_termination(TERMINATIONS[name])
        except AssertionError as error:
            sender.send(str(error))
        else:
            sender.send("")


def _probe_effect(declaration):
    name = declaration.name
    collision = f"actor partner > {name}"
    seen = dict.fromkeys(["decides_score", "decides_counters", "delays_effect", "batch"], False)
    for state in _effect_games(declaration, collision, 48):
        executions = _executions(state)
        seen["decides_score"] |= any(each.rule == 0 and not each.score for each in executions)
        seen["decides_counters"] |= state.outcome == "win"
        seen["delays_effect"] |= any(each.rule == 1 for each in executions)
    for state in _effect_games(declaration, f"{collision} inBatch=True", 2):
        seen["batch"] |= any(each.score for each in _executions(state))
    if name == "addHealthPointsToMax":  # It always scores, but the reference lets it decide so.
        seen["decides_score"] = True
    for attribute, value in seen.items():
        assert getattr(declaration.implementation, attribute) == value, f"{attribute} is {value}"

    # These give it no partner, and the last no sprite either.
    _effect_games(declaration, f"actor EOS > {name}", 4)
    _effect_games(declaration, f"actor TIME > {name}", 4)
    if "ftype" not in declaration.parameters:
        _effect_games(declaration, f"box partner > addTimer ftype={name}", 4)


def _effect_games(declaration, rule, count):
    def scene(settings, named_types, rng):
        size = rng.choice([3, _MANY])  # A crowd fills the memory, but hides what one sprite does.
        return Scene(
            level="12343." * (size // 3) + "A4/" + _row_of(named_types, size),
            rules=f"{rule} {settings} {_COUNTING}\npad pad > killSprite",
            sprites=f"{_ACTORS}partner > {rng.choice(_PARTNERS)} orientation=LEFT healthPoints=2\n"
            + _declare(named_types, rng),
            mapping="1 > box partner\n2 > coin partner\n3 > dart\n4 > dart partner\n"
            + rng.choice(["A > hero\n", "A > hero partner\n"])
            + _map(named_types),
            endings=_COMPARING,
            options="no_counters=2",
        )

    return _checked_games(declaration, scene, count)


def _probe_class(declaration):
    def scene(settings, named_types, rng):
        subject = "avatar" if declaration.implementation.actions else "subject"
        others = "s" * _MANY * (subject != "avatar")
        return Scene(
            level=f"{others:.<{2 * _MANY}}/.A.w/" + _row_of(named_types),
            sprites=f"{subject} > {declaration.name} {settings} {rng.choice(_TRAITS)}\n"
            + _declare(named_types, rng),
            mapping=_map(named_types),
        )

    _checked_games(declaration, scene, 16)


def _probe_termination(declaration):
    def scene(settings, named_types, rng):
        return Scene(
            level="A" + "." * _MANY + "/" + _row_of(named_types, rng.choice([0, 1, 2])),
            sprites=_declare(named_types, rng),
            mapping=_map(named_types),
            endings=f"{declaration.name} {settings}",
        )

    states = _checked_games(declaration, scene, 80)
    for state in states:
        _executions(state)
    ends = any(state.outcome for state in states)
    assert declaration.implementation.can_end == ends, f"can_end is {ends}"


def _checked_games(declaration, make_scene, count):
    """Check games with random parameters, and return the first state of each."""
    states = []
    for seed in range(10 * count):
        rng = Random(seed)
        settings, named_types = _settings(declaration, rng)
        try:
            states.append(_checked(make_scene(settings, named_types, rng), seed))
        except GameError:
            continue
        if len(states) == count:
            return states
    raise AssertionError("too few of its games load")


def _checked(scene, seed):
    faulthandler.dump_traceback_later(_SECONDS_A_GAME, exit=True, file=sys.__stderr__)
    rules, rows = scene.texts()
    description = parse(Source("probe", rules))
    level = read_level(Source("level", rows), description)
    tables = tabulate(description)
    compiled = CompiledLevel(tables, level)
    scenery = compiled.packed_scenery()
    actions = wander(start(compiled, seed), seed, _TICKS)
    state = start(compiled, seed)
    for action in actions:  # First with no look at its sprites, whose lists may by then be broken.
        with suppress(LimitError):
            state.advance(action)
        assert compiled.packed_scenery() == scenery, f"it changes what states share:\n{rules}"
    played = history(start(compiled, seed), actions)
    plain = start(CompiledLevel(without_short_cuts(tables), level), seed)
    assert played == history(plain, actions), f"it plays otherwise without short cuts:\n{rules}"
    return start(compiled, seed)


def _executions(state):
    return [execution for _ in range(_TICKS) for execution in state.trace(Action.NIL)]


def _settings(declaration, rng):
    """Each parameter that names a type gets one of its own, which nothing else can change."""
    words, named_types = [], []
    for name, parameter in declaration.parameters.items():
        is_left_out = parameter.default is not REQUIRED and rng.random() < 0.15
        if parameter.annotation == "RuleId" or is_left_out:
            continue
        if name in declaration.implementation.lenient and rng.random() < 0.2:
            value = "misspelt"
        elif parameter.annotation in _VALUES:
            value = rng.choice(_VALUES[parameter.annotation])
        else:
            named_types.append(f"named{len(named_types)}")
            value = ",".join([named_types[-1]] * (5 if parameter.annotation.endswith("s") else 1))
        words.append(f"{name}={value}")
    return " ".join(words), named_types


def _declare(named_types, rng):
    return "".join(map(rng.choice(_NAMED_TYPES).format, named_types))


def _map(named_types):
    return "\n".join(f"{chr(ord('M') + i)} > {name}" for i, name in enumerate(named_types))


def _row_of(named_types, count=_MANY):
    return "/".join(chr(ord("M") + i) * count for i in range(len(named_types)))
