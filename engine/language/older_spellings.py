"""What the GVGAI of 2016 wrote differently. Courses still hand out its games."""

from collections.abc import Mapping

from tickscope.engine.language.outline import Setting

# For an effect: the older name of a parameter, and its name today.
_RENAMED = {"transformToAll": {"stype2": "stypeTo"}}
# Games gave these `resource=null`, of which every sprite holds 0, to make them always act.
_COMPARE_AMOUNTS = frozenset(
    {"killIfHasLess", "killIfHasMore", "killIfOtherHasMore", "spawnIfHasLess", "spawnIfHasMore"}
)


def respelled(owner: str, settings: Mapping[str, Setting]) -> dict[str, Setting]:
    """The settings under today's names. Where both names are given, today's counts."""
    current = dict(settings)
    for older, name in _RENAMED.get(owner, {}).items():
        if older in current and name not in current:
            current[name] = current.pop(older)
    return current


def means_no_resource(owner: str, parameter: str, value: str) -> bool:
    return owner in _COMPARE_AMOUNTS and (parameter, value) == ("resource", "null")
