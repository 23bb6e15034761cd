"""A value in one short line, as its language would write it."""

from dataclasses import dataclass

from tickscope.arena.evidence import plain
from tickscope.arena.probing.values import Ref, SeenState, Value
from tickscope.engine import Action

_MAX_STRING = 120
_MAX_PARTS = 6
_JAVA_WORDS = {None: "null", True: "true", False: "false"}
CUT = "…"


@dataclass(frozen=True)
class Wording:
    is_java: bool

    @property
    def agent(self) -> str:
        return "this" if self.is_java else "self"

    def text(self, value: Value, depth: int = 2) -> str:
        """Parts that lie deeper than `depth` are only named."""
        if not isinstance(value, Ref):
            return self._scalar(value)
        if value.state:
            return _state_text(value.state)
        name = plain.text(value.type_name)
        if value.kind == "other":
            return name
        if depth == 0:
            return name if value.kind == "object" else f"{name}({value.size:,})"
        if value.kind == "object" or (value.fields and value.kind == "sequence"):
            fields = list(value.fields.items())[:_MAX_PARTS]
            parts = [f"{plain.text(key)}={self.text(each, depth - 1)}" for key, each in fields]
            return f"{name}({_joined(parts, len(value.fields))})"
        return self._collection(value, depth)

    def _collection(self, ref: Ref, depth: int) -> str:
        parts = [self.text(item, depth - 1) for item in ref.items(_MAX_PARTS)]
        if ref.kind == "map":
            keys = (self.text(key, depth - 1) for key in ref.keys(_MAX_PARTS))
            parts = [f"{key}: {part}" for key, part in zip(keys, parts, strict=False)]
        brackets = "{}" if ref.kind != "sequence" else "()" if ref.type_name == "tuple" else "[]"
        return f"{brackets[0]}{_joined(parts, ref.size)}{brackets[1]}"

    def _scalar(self, value: bool | int | float | str | Action | None) -> str:
        if isinstance(value, Action):
            return value.name
        if value is None or isinstance(value, bool):
            return _JAVA_WORDS[value] if self.is_java else str(value)
        if isinstance(value, str):
            return f'"{repr(plain.text(value, _MAX_STRING))[1:-1]}"'
        if isinstance(value, int) and value.bit_length() > 200:
            return f"a number of {value.bit_length():,} bits{CUT}"
        return repr(value if isinstance(value, int) else float(f"{value:.10g}"))


def _joined(parts: list[str], total: int) -> str:
    return ", ".join([*parts, CUT] if total > len(parts) else parts)


def _state_text(state: SeenState) -> str:
    ending = f", {state.outcome}" if state.outcome else ""
    return f"state at tick {state.tick}, score {state.score:g}{ending}"
