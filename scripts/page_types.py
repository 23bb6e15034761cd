"""Writes the page's types, static/protocol.js, from the server's models.

The generators that start from JSON Schema lose our tuples, so this reads msgspec's own descriptions.
"""

import json
from pathlib import Path

from msgspec import inspect

from tickscope.app.protocol import commands, editor, lessons, listings, messages, offline
from tickscope.arena.evidence import models

TARGET = Path(__file__).resolve().parents[1] / "static" / "protocol.js"
BANNER = "// Written by `make format` from app/protocol/, which explains them. Do not edit."
UNIONS = {"Command": commands.Command, "Message": messages.Message, "ShownView": models.ShownView}
ALIASES = {"Figure": models.Figure, "Cell": models.Cell}
_PLAIN: dict[type, str] = {
    inspect.NoneType: "null",
    inspect.BoolType: "boolean",
    inspect.IntType: "number",
    inspect.FloatType: "number",
    inspect.StrType: "string",
    inspect.BytesType: "string",
}


class Typedefs:
    """Each model that is mentioned gets a definition of its own."""

    def __init__(self) -> None:
        self.by_name: dict[str, str] = {}

    def define(self, name: str, annotation: object) -> None:
        self.by_name[name] = self.write(inspect.type_info(annotation))

    def write(self, kind: inspect.Type) -> str:
        match kind:
            case inspect.StructType() | inspect.DataclassType() | inspect.EnumType():
                name = kind.cls.__name__
                if name not in self.by_name:
                    self.by_name[name] = ""  # A model may mention itself.
                    self.by_name[name] = self._body(kind)
                return name
            case inspect.UnionType(types=members):
                return " | ".join(dict.fromkeys(map(self.write, members)))
            case inspect.LiteralType(values=values):
                return " | ".join(map(json.dumps, values))
            case inspect.ListType(item_type=item) | inspect.VarTupleType(item_type=item):
                written = self.write(item)
                return f"({written})[]" if "|" in written else f"{written}[]"
            case inspect.TupleType(item_types=items):
                return f"[{', '.join(map(self.write, items))}]"
            case inspect.DictType(key_type=key, value_type=value):
                return f"Record<{self.write(key)}, {self.write(value)}>"
        return _PLAIN[type(kind)]

    def _body(self, kind: inspect.StructType | inspect.DataclassType | inspect.EnumType) -> str:
        if isinstance(kind, inspect.EnumType):
            values = [json.dumps(member.value) for member in kind.cls]
            return "number" if issubclass(kind.cls, int) else " | ".join(values)
        fields = [
            f"{field.encode_name}{'' if field.required else '?'}: {self.write(field.type)}"
            for field in kind.fields
        ]
        if isinstance(kind, inspect.StructType) and kind.array_like:
            return f"[{', '.join(fields)}]"
        if isinstance(kind, inspect.StructType) and kind.tag:
            fields.insert(0, f'{kind.tag_field}: "{kind.tag}"')
        return f"{{{', '.join(fields)}}}"


def page_types() -> str:
    typedefs = Typedefs()
    for name, annotation in (UNIONS | ALIASES).items():
        typedefs.define(name, annotation)
    for module in (editor, lessons, listings, messages, offline):
        for value in vars(module).values():
            if isinstance(value, type) and value.__module__ == module.__name__:
                typedefs.write(inspect.type_info(value))
    figure = typedefs.by_name["Figure"]
    lines = [
        f"/** @typedef {{{body if name == 'Figure' else body.replace(figure, 'Figure')}}} {name} */"
        for name, body in sorted(typedefs.by_name.items())
        if not name.endswith("Base")
    ]
    return "\n".join([BANNER, "", *lines, "", "export {};", ""])


if __name__ == "__main__":
    TARGET.write_text(page_types(), encoding="utf-8", newline="\n")
