"""The SpriteSet block: a tree of types that inherit classes and parameters."""

from dataclasses import dataclass, field

from tickscope.engine.core.declared import Behaviour
from tickscope.engine.errors import Reporter, quote, unknown
from tickscope.engine.language.binding import Names, bind, bind_common, types_named, warn_of_unused
from tickscope.engine.language.common import Traits
from tickscope.engine.language.declarations import SPRITE_CLASSES, TRAITS
from tickscope.engine.language.description import SpriteType
from tickscope.engine.language.outline import Line, Setting, split_at_arrow, split_words
from tickscope.engine.limits import MAX_SIZE_FACTOR, MAX_TYPES


@dataclass
class _Definition:
    name: str
    line: int | None
    sprite_class: Setting | None = None  # The one in force, which is an ancestor's if any has one.
    settings: dict[str, Setting] = field(default_factory=dict)
    ancestors: tuple[str, ...] = ()
    descendants: list[str] = field(default_factory=list)


def read_sprite_set(lines: list[Line], report: Reporter) -> tuple[tuple[SpriteType, ...], Names]:
    tree = _Tree(report)
    for line in lines:
        tree.add(line, ancestors=(), inherited_class=None, inherited={})
    names = Names({name: itype for itype, name in enumerate(tree.definitions)})
    order = {name: place for place, name in enumerate(tree.sprite_order())}
    types = []
    for name, definition in tree.definitions.items():
        own_report = Reporter(report.file)  # A type's errors matter only if the game uses the type.
        behaviour, traits = _build(definition, names, own_report)
        for found in own_report.diagnostics:
            if found.severity == "warning" and not definition.descendants:
                report.warn(found.line, found.message)
        family = dict.fromkeys([*definition.ancestors, name, *definition.descendants])
        types.append(
            SpriteType(
                itype=names.types[name],
                name=name,
                line=definition.line,
                class_name=definition.sprite_class.value if definition.sprite_class else "",
                behaviour=None if own_report.errors else behaviour,
                traits=traits,
                ancestors=tuple(names.types[ancestor] for ancestor in definition.ancestors),
                family=tuple(names.types[relative] for relative in family),
                singleton=name in tree.singletons,
                order=order.get(name, -1),
                defects=tuple(own_report.errors),
            )
        )
    return tuple(types), names


class _Tree:
    def __init__(self, report: Reporter) -> None:
        self.report = report
        wall_settings = {"solid": Setting("True", 0), "color": Setting("DARKGRAY", 0)}
        self.definitions = {
            "wall": _Definition("wall", None, Setting("Immovable", 0), wall_settings),
            "avatar": _Definition("avatar", None, Setting("MovingAvatar", 0)),
        }
        self.leaves = ["wall"]
        self.singletons: set[str] = set()

    def sprite_order(self) -> list[str]:
        return [*(name for name in self.leaves if name != "avatar"), "avatar"]

    def add(
        self,
        line: Line,
        ancestors: tuple[_Definition, ...],
        inherited_class: Setting | None,
        inherited: dict[str, Setting],
    ) -> None:
        halves = split_at_arrow(line, "name > Class key=value", self.report)
        before, after = halves or (line.text.split(">")[0].split()[:1] or ["?"], [])
        name, *extra = before
        if extra:
            self.report.error(
                line.number, f"a type's name is one word, not {quote(' '.join(before))}."
            )
        bare, settings = split_words(after, line, self.report)
        for ignored in bare[:-1]:
            self.report.warn(
                line.number, f"{quote(ignored)} is ignored: the last word with no '=' is the class."
            )
        own_class = Setting(bare[-1], line.number) if bare else None
        if own_class and inherited_class and own_class.value != inherited_class.value:
            self.report.warn(
                line.number,
                f"{quote(name)} has the class {inherited_class.value} "
                f"from line {inherited_class.line}, not {quote(own_class.value)}: "
                "a parent's class overrides its child's.",
            )

        definition = _Definition(
            name,
            line.number,
            inherited_class or own_class,
            inherited | settings,
            tuple(ancestor.name for ancestor in ancestors),
        )
        self._register(definition, is_leaf=not line.children)
        if "singleton" in settings and settings["singleton"].value.lower() == "true":
            self.singletons.add(name)
        for ancestor in ancestors:
            ancestor.descendants.append(name)
        for child in line.children:
            self.add(
                child, (*ancestors, definition), own_class or inherited_class, definition.settings
            )

    def _register(self, definition: _Definition, *, is_leaf: bool) -> None:
        earlier = self.definitions.get(definition.name)
        if earlier and earlier.line:
            self.report.warn(
                definition.line,
                f"{quote(definition.name)} replaces its declaration on line {earlier.line}.",
            )
        self.definitions[definition.name] = definition
        if len(self.definitions) > MAX_TYPES:
            raise self.report.refusal(
                definition.line, f"the game has more than the limit of {MAX_TYPES} types."
            )
        if is_leaf:
            if definition.name in self.leaves:
                self.leaves.remove(definition.name)
            self.leaves.append(definition.name)


def _build(
    definition: _Definition, names: Names, report: Reporter
) -> tuple[Behaviour | None, Traits]:
    line = definition.line or 0
    sprite_class = definition.sprite_class
    if sprite_class is None:
        report.error(
            line, f"{quote(definition.name)} has no class, so no sprite of it can be made."
        )
        return None, Traits()
    declaration = SPRITE_CLASSES.get(sprite_class.value)
    if declaration is None:
        report.error(sprite_class.line, unknown("sprite class", sprite_class.value, SPRITE_CLASSES))
        return None, Traits()

    settings = definition.settings
    warn_of_unused(settings, [declaration, TRAITS], declaration.name, report)
    traits = bind_common(TRAITS, settings, report, declaration.defaults)
    if not (abs(traits.wMult) <= MAX_SIZE_FACTOR and abs(traits.hMult) <= MAX_SIZE_FACTOR):
        report.error(line, f"wMult and hMult have a limit of {MAX_SIZE_FACTOR}.")

    itype = names.types[definition.name]
    own_resource = {}
    if "resource_name" in declaration.parameters and "resource_name" not in settings:
        own_resource = {"resource_name": names.resource(itype)}
    behaviour = bind(
        declaration, settings, line=line, names=names, report=report, defaults=own_resource
    )
    if behaviour and not behaviour.actions and itype in types_named(behaviour, "CreatedType"):
        report.error(
            line,
            f"{quote(definition.name)} creates its own type, which crashes the Java reference.",
        )
    return behaviour, traits
