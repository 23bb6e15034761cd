"""Which actions a population's genes stand for, as its simulations tell."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cached_property

from tickscope.arena.finders.accessors import choose_role
from tickscope.arena.finders.action_codes import Code, as_action, for_real_numbers
from tickscope.arena.finders.found import NOTHING, Clues, Role
from tickscope.arena.finders.populations.plans import Member, Plans, Trial, Trials
from tickscope.arena.finders.simulated import Path
from tickscope.arena.probing.values import Ref, Value
from tickscope.engine import Action

AS_THEY_ARE = "as they are"
AFTER_GROUP = "after their group's action"
SHIFTED = "shifted by one"
BEHEADED = "less their first"

_REPEATS = {f"each {count} times": count for count in (2, 3, 4, 5)}
_SAMPLE = 12
_ENOUGH = 0.3


class PlanReading:
    """The plans that some members stand for."""

    def __init__(self, plans: Plans, codes: Sequence[Code], trials: Trials, clues: Clues) -> None:
        self.plans, self._trials, self._clues = plans, trials, clues
        if plans.has_real_genes:
            codes = self._promising(for_real_numbers(codes))
        stride = max(1, len(plans.members) // _SAMPLE)
        self._sample = [(each, plans.genes_of(each)) for each in plans.members[::stride]]
        self._is_coded = any(as_action(gene) is None for _, genes in self._sample for gene in genes)
        self._codes: dict[str, Callable[[Value], Action | None]] = (
            {code.name: code for code in codes} if self._is_coded else {"actions": as_action}
        )
        self._priors = {code.name: 0.02 * code.is_likely for code in codes}
        self.layout, self.code_role, self.fit = self._choose()

    def _promising(self, codes: Sequence[Code]) -> list[Code]:
        """Real numbers can be read in many ways, so only those by which the first plan was played."""
        genes = self.plans.genes_of(self.plans.members[0])
        plans = ((code, _decode(genes, code)) for code in codes)
        return [code for code, plan in plans if plan and self._trials.of(plan).is_tried]

    def _choose(self) -> tuple[str, Role, float]:
        decoded = {
            name: plans
            for name, code in self._codes.items()
            if None not in (plans := tuple(_decode(genes, code) for _, genes in self._sample))
        }
        best: tuple[str, Role, float] | None = None
        for layout in self._layouts():
            fit_of = {each: self._fit(each, layout) for each in set(decoded.values())}
            scores = {
                name: fit_of[each] + self._priors.get(name, 0) for name, each in decoded.items()
            }
            role = choose_role(
                "population.actions", "actions", scores, self._clues.given,
                enough=0, margin=0.015, results=decoded,
            )  # fmt: skip
            fit = fit_of[decoded[role.chosen]] if role.chosen in decoded else 0.0
            if best is None or fit > max(best[2] + 0.15, 0.6 * (layout != AFTER_GROUP)):
                best = layout, role, fit
            if best[2] > 0.8:
                break
        assert best
        return best

    def _layouts(self) -> list[str]:
        is_grouped = len(self.plans.members[0].at) > 1
        lasting = [AS_THEY_ARE, *[AFTER_GROUP] * is_grouped, *_REPEATS]
        given = self._clues.given.get("population.playing")
        if given in lasting:
            return [given]
        if self._clues.has_other_search or self.plans.has_real_genes:
            return [AS_THEY_ARE]
        return (
            lasting if self._clues.action is None or is_grouped else [*lasting, SHIFTED, BEHEADED]
        )

    def _fit(self, decoded: Sequence[Path | None], layout: str) -> float:
        """A new generation has not been played yet, but begins like its parents."""
        trials = [
            self._trials.of(self._played(member, plan, layout))
            for (member, _), plan in zip(self._sample, decoded, strict=True)
            if plan
        ]
        if not trials or not any(each.is_played or each.surprise for each in trials):
            return 0.0
        if layout not in (AS_THEY_ARE, AFTER_GROUP):  # So many guesses need more proof.
            whole = [each for each in trials if not each.is_cut_short]
            count = sum(each.is_proof and each.surprise > 0.5 for each in whole)
            return count / len(whole) if count > len(trials) / 4 else 0.0
        proven = sum(each.is_proof for each in trials) / len(trials)
        surprise = sum(each.surprise for each in set(trials))
        if self.plans.has_real_genes:  # A rounding that is nearly right would show wrong plans.
            return (1 + proven) / 2 if surprise and all(each.is_tried for each in trials) else 0.0
        inherited = min(0.5, surprise / 10) if len(trials) > 1 else 0
        is_long = surprise > 0 or proven > 0.7
        return (proven if is_long else proven / 3) * (1 - inherited) + inherited

    def _played(self, member: Member, plan: Path, layout: str) -> Path:
        if layout in _REPEATS:
            return tuple(action for action in plan for _ in range(_REPEATS[layout]))
        if layout == AFTER_GROUP:
            key, legal = member.at[0], self._clues.state.actions
            first = legal[key] if type(key) is int and 0 <= key < len(legal) else as_action(key)
            return plan if first is None else (first, *plan)
        if layout in (SHIFTED, BEHEADED):
            rest = plan[:-1] if layout == SHIFTED else plan
            wholes = [(first, *rest) for first in (Action(self._clues.action or 0), *Action)]
            played = [whole for whole in wholes if self._trials.is_played(whole)]
            return max(played or wholes, key=lambda whole: self._latest(whole))
        return plan

    def _latest(self, plan: Path) -> tuple[bool, int]:
        trial = self._trials.of(plan)
        return trial.is_proof, trial.step

    @property
    def is_population(self) -> bool:
        enough = 0.6 if self._clues.has_other_search else _ENOUGH
        return self._trials.are_of_plans and self.fit >= enough and self.code_role.chosen != NOTHING

    @property
    def has_moved_on(self) -> bool:
        return self.layout in (SHIFTED, BEHEADED)

    @cached_property
    def paths(self) -> list[Path]:
        """Of each member. One that cannot be read has none."""
        code = self._codes.get(self.code_role.chosen, as_action)
        plans = [_decode(self.plans.genes_of(member), code) for member in self.plans.members]
        return [
            self._played(member, plan, self.layout) if plan else ()
            for member, plan in zip(self.plans.members, plans, strict=True)
        ]

    @cached_property
    def trials(self) -> list[Trial]:
        return list(map(self._trials.of, self.paths))

    @property
    def simulation_count(self) -> int:
        return self._trials.simulated.root.count

    @property
    def has_every_simulation(self) -> bool:
        """Whether no plan has been dropped, and none is waiting, as in a random search."""
        tried = sum(trial.is_tried for trial in self.trials)
        counts = (tried, len(self.trials), self.simulation_count)
        return max(counts) - min(counts) <= 1 and not self._clues.has_other_search

    @cached_property
    def outsiders(self) -> list[Ref]:
        """Individuals that were simulated and are not members, such as offspring that lost."""
        plans, code = self.plans, self._codes.get(self.code_role.chosen, as_action)
        kind = plans.members[0].individual.type_name
        near = {
            each.id: each
            for reached in self._clues.reached
            if reached.ref.size >= len(plans.members) or reached.depth == 0
            for each in (reached.ref, *reached.ref.items(_SAMPLE))
            if isinstance(each, Ref) and each.type_name == kind
        }
        for member in plans.members:
            near.pop(member.individual.id, None)
        decoded = (
            (each, _decode(plans.genes_of(Member(each, ())), code))
            for each in list(near.values())[: 2 * _SAMPLE]
        )
        return [each for each, plan in decoded if plan and self._trials.of(plan).is_played]

    def roles(self, others: Sequence[str]) -> list[Role]:
        """`others` are the other ways to an individual's genes."""
        genes = self.plans.genes.name
        roles = [Role("population.genes", "genes", genes, list(dict.fromkeys([genes, *others])))]
        if self._is_coded:
            roles.append(replace(self.code_role, name="as indexes into"))
        if self.layout == AFTER_GROUP or self.layout in _REPEATS:
            roles.append(
                Role("population.playing", "played", self.layout, [self.layout, AS_THEY_ARE])
            )
        return roles


def _decode(genes: Sequence[Value], code: Callable[[Value], Action | None]) -> Path | None:
    plan = []
    for gene in genes:
        action = code(gene)
        if action is None:
            return None
        plan.append(action)
    return tuple(plan)
