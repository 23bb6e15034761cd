"""The InteractionSet block: collision, edge and timer rules."""

from dataclasses import dataclass, field, replace

from tickscope.engine.errors import Reporter, quote, unknown
from tickscope.engine.language.binding import Names, bind, bind_common, warn_of_unused
from tickscope.engine.language.common import Schedule
from tickscope.engine.language.declarations import EFFECTS, RULE_OPTIONS, SCHEDULE, Declaration
from tickscope.engine.language.description import EDGE, Rule
from tickscope.engine.language.older_spellings import respelled
from tickscope.engine.language.outline import Line, Setting, split_at_arrow, split_words

_FORM = "first partner > effect key=value"


def read_interaction_set(lines: list[Line], names: Names, report: Reporter) -> tuple[Rule, ...]:
    rules: list[Rule] = []
    for line in lines:
        rules += _RuleLine(line, len(rules), names, report).read()
    return tuple(rules)


@dataclass
class _RuleLine:
    line: Line
    index: int  # The number that its rule will have.
    names: Names
    report: Reporter
    settings: dict[str, Setting] = field(default_factory=dict)
    users: list[Declaration[object]] = field(default_factory=list)  # Of its settings.

    def read(self) -> list[Rule]:
        """One rule, or two if the first delays the second. None if the line is faulty."""
        halves = split_at_arrow(self.line, _FORM, self.report)
        if halves is None:
            return []
        subjects, after = halves
        bare, self.settings = split_words(after, self.line, self.report)
        known_subjects = self._check_subjects(subjects)
        if not bare:
            self._error(f"{quote(self.line.text)} names no effect. Write: {_FORM}")
            return []
        for ignored in bare[:-1]:
            self._warn(f"{quote(ignored)} is ignored: the last word with no '=' is the effect.")
        rule = self._rule(bare[-1])
        if rule is None or not known_subjects:
            return []

        rules = [self._attach(rule, subjects)]
        if rule.effect.delays_effect:
            rules += self._delayed()
        if "prob" in self.settings and not any("prob" in user.parameters for user in self.users):
            self._warn(f"{rule.effect_name} ignores prob, and always acts.")
            del self.settings["prob"]
        if "scoreChangeIfKilled" in self.settings and rule.effect_name != "subtractHealthPoints":
            self._warn("scoreChangeIfKilled is ignored: only subtractHealthPoints pays it.")
        warn_of_unused(self.settings, self.users, rule.effect_name, self.report)
        return rules

    def _check_subjects(self, subjects: list[str]) -> bool:
        special = [word.upper() for word in subjects if word.upper() in ("EOS", "TIME")]
        strangers = [
            word
            for word in subjects
            if word not in self.names.types and word.upper() not in special
        ]
        for word in strangers:
            self._error(unknown("type", word, [*self.names.types, "EOS", "TIME"]))
        if len(subjects) < 2 or (subjects[0].upper() in special and len(special) > 1):
            self._error(f"{quote(' '.join(subjects))} must be a type and a partner. Write: {_FORM}")
            return False
        if "TIME" in special and len(subjects) > 2:
            self._error("a TIME rule takes one type. Write a line for each.")
            return False
        return not strangers

    def _rule(self, effect_name: str) -> Rule | None:
        declaration = EFFECTS.get(effect_name)
        if declaration is None:
            self._error(unknown("effect", effect_name, EFFECTS))
            return None
        self.settings = respelled(effect_name, self.settings)
        self.users += [declaration, RULE_OPTIONS]
        batch = {"inBatch": declaration.implementation.batch}
        options = bind_common(RULE_OPTIONS, self.settings, self.report, batch)
        effect = bind(
            declaration,
            self.settings,
            line=self.line.number,
            names=self.names,
            report=self.report,
            defaults={"rule": self.index},
        )
        if effect is None:
            return None
        if effect.parameter_error:
            self._error(f"in {effect_name}, {effect.parameter_error}.")
        if options.inBatch and not effect.batch:
            self._warn(f"inBatch=True keeps {effect_name} from acting.")
        return Rule(self.line.number, effect_name, effect, options)

    def _attach(self, rule: Rule, subjects: list[str]) -> Rule:
        """Say what the rule applies to."""
        first, *partners = (
            EDGE if word.upper() == "EOS" else self.names.types.get(word, EDGE) for word in subjects
        )
        if any(word.upper() == "TIME" for word in subjects):
            self.users.append(SCHEDULE)
            self._warn_if_short(rule, sprites=1, where="in a TIME rule")
            return replace(rule, subject=max(first, *partners), schedule=self._bind_schedule())
        pairs = tuple(
            (partner, EDGE) if first == EDGE else (first, partner) for partner in partners
        )
        if any(partner == EDGE for _, partner in pairs):
            self._warn_if_short(rule, sprites=1, where="at EOS")
        return replace(rule, pairs=pairs)

    def _delayed(self) -> list[Rule]:
        rule = self._rule(self.settings["ftype"].value)
        if rule is None:
            return []
        if rule.effect.delays_effect:
            self._error(f"{rule.effect_name} cannot delay itself.")
        self._warn_if_short(rule, sprites=0, where="on a timer")
        return [replace(rule, schedule=self._bind_schedule())]

    def _warn_if_short(self, rule: Rule, *, sprites: int, where: str) -> None:
        if rule.effect.sprites_needed > sprites:
            missing = "partner" if sprites else "sprite"
            self._warn(f"{rule.effect_name} does nothing {where}, where there is no {missing}.")

    def _bind_schedule(self) -> Schedule:
        schedule = bind_common(SCHEDULE, self.settings, self.report)
        if schedule.repeating and schedule.timer < 1:
            self._error("a repeating rule needs timer=1 or more, or its tick would never end.")
        return schedule

    def _error(self, message: str) -> None:
        self.report.error(self.line.number, message)

    def _warn(self, message: str) -> None:
        self.report.warn(self.line.number, message)
