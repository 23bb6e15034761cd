"""Named ways from a node to one of its values, and choosing among them for a role."""

import math
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import TypeGuard

from tickscope.arena.finders.found import NOTHING, Role
from tickscope.arena.finders.walking import key_text
from tickscope.arena.probing.values import Ref, Value

_MAX_PARTS = 12  # A longer sequence or map is a collection, not a record.
_MAX_ACCESSORS = 80


@dataclass(frozen=True, slots=True)
class Accessor:
    """Each step is a field's name, a map's key or a sequence's index. With none, it is the node itself."""

    name: str  # Such as `n`, `[0]`, `stats.wins` or `["g"]`.
    steps: tuple[str | int, ...] = ()

    def __call__(self, value: Value) -> Value:
        """None where there is no such part."""
        for step in self.steps:
            if not isinstance(value, Ref):
                return None
            value = part_of(value, step)
        return value

    def then(self, name: str, step: str | int) -> "Accessor":
        dot = "." if self.steps and not name.startswith("[") else ""
        return Accessor(f"{self.name if self.steps else ''}{dot}{name}", (*self.steps, step))


ITSELF = Accessor("itself")


def part_of(ref: Ref, step: str | int) -> Value:
    if isinstance(step, int):
        items = ref.items(max(step + 1, _MAX_PARTS)) if ref.kind == "sequence" else ()
        return items[step] if step < len(items) else None
    if step in (fields := ref.fields):
        return fields[step]
    if ref.kind != "map":
        return None
    for key, item in zip(ref.keys(2 * _MAX_PARTS), ref.items(2 * _MAX_PARTS), strict=False):
        if key == step:
            return item
    return None


def parts_of(ref: Ref) -> Iterator[tuple[str, str | int, Value]]:
    """The name, the step and the value of each part of an object, a short sequence or a map of names."""
    for name, value in ref.fields.items():
        yield name, name, value
    if ref.kind == "sequence" and ref.size <= _MAX_PARTS and not ref.fields:
        for index, item in enumerate(ref.items()):
            yield f"[{index}]", index, item
    elif ref.kind == "map" and ref.size <= 2 * _MAX_PARTS:
        for key, item in zip(ref.keys(), ref.items(), strict=False):
            if isinstance(key, str):
                yield f"[{key_text(key)}]", key, item


def accessors_of(nodes: Iterable[Value], depth: int = 2) -> list[Accessor]:
    """The ways to the parts of any of these nodes, and to the parts of those, the shortest first.

    None goes on through another object of a node's own class, such as its parent.
    """
    found: dict[tuple[str | int, ...], Accessor] = {}
    layer = [(ITSELF, node) for node in nodes if isinstance(node, Ref)]
    own_classes = {node.type_name for _, node in layer if node.kind == "object"}
    for _ in range(depth):
        deeper = []
        for way, ref in layer:
            for name, step, value in parts_of(ref):
                steps = (*way.steps, step)
                if steps not in found:
                    found[steps] = way.then(name, step)
                if isinstance(value, Ref) and value.type_name not in own_classes:
                    deeper.append((found[steps], value))
        layer = deeper
    return list(found.values())[:_MAX_ACCESSORS]


def is_number(value: Value) -> TypeGuard[int | float]:
    """Neither a truth value nor an action, though Python counts both as integers."""
    return type(value) is int or type(value) is float


def is_whole(value: Value) -> TypeGuard[int | float]:
    return type(value) is int or (type(value) is float and value.is_integer())


def is_close(first: float, second: float) -> bool:
    """Within what a sum of single-precision numbers may be out by."""
    return math.isclose(first, second, rel_tol=1e-5, abs_tol=1e-9)


def choose_role(
    key: str,
    name: str,
    scores: Mapping[str, float],
    given: Mapping[str, str],
    *,
    enough: float = 0.5,
    margin: float = 0.1,
    hints: Sequence[str] = (),
    results: Mapping[str, object] | None = None,
) -> Role:
    """The given choice if it is among the scored ones, or else the best, or NOTHING if none has `enough`.

    It is sure if it leads by `margin`. Among those that are closer, one whose name has a word of
    `hints` in it is preferred, and then the first. Choices with equal `results` are no rivals.
    """
    ranked = sorted(scores, key=lambda choice: -scores[choice])
    good = [choice for choice in ranked if scores[choice] >= enough]
    rivals = [choice for choice in good if scores[good[0]] - scores[choice] < margin]
    hinted = [choice for word in hints for choice in rivals if word in choice.lower()]
    chosen, is_sure = next(iter(hinted or rivals), NOTHING), len(rivals) <= 1
    if results and rivals:
        is_sure = all(results[choice] == results[chosen] for choice in rivals)
    if key in given and (given[key] in scores or given[key] == NOTHING):
        chosen, is_sure = given[key], True
    # NOTHING comes early enough to be among the few that the page offers.
    choices = dict.fromkeys([chosen, *ranked[:10], NOTHING])
    return Role(key, name, chosen, list(choices), is_sure)
