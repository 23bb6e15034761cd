"""All the evidence of a decision, or of a moment inside one.

It has three sources, in this order: the agent's `explain()`, what it tried in the forward model, and
the search that is found in its variables. The first two are signed, and make the decision's record.
"""

import hashlib
from bisect import bisect_right

import msgspec

from tickscope.agents.views import Marks
from tickscope.arena.driver import Decision, Driver
from tickscope.arena.evidence import plain, trees
from tickscope.arena.evidence.choice import leaders, note_choice
from tickscope.arena.evidence.expectation import own_expectation, simulated_expectation
from tickscope.arena.evidence.finding import figures_of, find_all, first_search, surviving_faults
from tickscope.arena.evidence.futures import Futures
from tickscope.arena.evidence.looking import Looking, show_role
from tickscope.arena.evidence.models import Evidence, Expectation, FoundView, compress
from tickscope.arena.evidence.showing import BRIEF, Depth, Showing
from tickscope.arena.failures import failure_of
from tickscope.arena.finders.advice import advise
from tickscope.arena.finders.found import Found
from tickscope.engine import Action, LimitError, State


class Summary:
    def __init__(
        self, driver: Driver, state: State, depth: Depth, step_count: int | None = None
    ) -> None:
        """With `step_count`, show only what the forward model had seen by then, and ask the agent nothing."""
        context = driver.context
        steps = context.step_count if step_count is None else step_count
        self._driver, self._state, self._depth = driver, state, depth
        self._futures = Futures(state, context, steps, depth.futures)
        self.evidence = Evidence([], [], context.heat(state.width, state.height, steps))
        self.showing = showing = Showing(self.evidence, self._futures, depth)
        self.found: list[Found] = []

        for action in (Action.NIL, *state.actions):
            self._futures.keep([action])
        if context.calls > context.step_count > 0:
            showing.omissions.add(f"Only the first {context.step_count:,} calls were recorded.")
        if step_count is None:
            self._add_explained()
        self.explains_search = bool(showing.iteration_names)
        self._explains_choice = showing.choice is not None
        self._explains_nothing = showing.is_empty
        simulated = None
        if state.players > 1:
            simulated = simulated_expectation(context, self._futures.tried, steps)
            self.evidence.expected = own_expectation(self.evidence.views) or simulated
        if steps and (depth.always_tried or not (self.explains_search and self._explains_choice)):
            self._add_tried(steps, simulated)

    def sign(self) -> None:
        """A picture may show the time, and what is found depends on how closely it was watched."""
        rest = msgspec.structs.replace(self.evidence, pictures=[])
        self.evidence.signature = hashlib.sha256(msgspec.json.encode(rest)).hexdigest()[:16]

    def add_found(self, looking: Looking, action: Action | None = None) -> None:
        """Found views go before the others. A built-in agent explains all that is worth showing."""
        if self.explains_search or looking.spec.file is None:
            return
        omissions = self.showing.omissions
        others, self.evidence.views = self.evidence.views, []
        with surviving_faults(omissions):
            context, tried = self._driver.context, self._futures.tried
            clues = looking.clues(self._state, context, tried, action, self._depth.rows)
            for found in find_all(clues, omissions):
                with surviving_faults(omissions):
                    self._add_one_found(found, looking)
            if not self._explains_choice:
                self._take_figures_from_found()
            if self._explains_nothing and not self.found:
                self.evidence.advice = advise(clues, is_java=looking.spec.is_java)
        self.evidence.views += others

    def _add_explained(self) -> None:
        showing = self.showing
        with self._driver.looking():
            try:
                showing.add_explained(self._driver.agent)
                if showing.choice is None and showing.first_tree:
                    showing.set_choice(trees.root_values(showing.first_tree))
            except LimitError:
                raise
            except Exception as error:
                failure = failure_of(error)
                self.evidence.error = plain.encodable(failure.traceback or failure.message)
        if len(showing.iteration_names) == 1:
            self.evidence.iteration_name = plain.text(showing.iteration_names[0])

    def _add_tried(self, steps: int, expected: Expectation | None) -> None:
        simulations = bisect_right(self._driver.context.simulation_ends(), steps)
        tried = trees.account_for(simulations, trees.tried_tree(self._futures.tried))
        if not self._explains_choice:
            self.showing.set_choice(trees.tried_values(tried))
        self.showing.add_tried(tried, expected, first=not self.explains_search)

    def _add_one_found(self, found: Found, looking: Looking) -> None:
        shown_id = found.roles[0].key
        if found.view is not None:
            self.showing.add(found.view)
            is_marks = isinstance(found.view, Marks)
            shown_id = self.evidence.marks[-1].title if is_marks else self.evidence.views[-1].id
        roles = [show_role(role, looking) for role in found.roles]
        self.evidence.found.append(FoundView(shown_id, roles))
        self.found.append(found)

    def _take_figures_from_found(self) -> None:
        """They replace Tried's, of which only the defeat marks stay."""
        figures = figures_of(first_search(self.found))
        if figures is None:
            return
        tried = self.evidence.choice.values if self.evidence.choice else []
        marked = {each.action for each in tried if each.marked}
        for value in self.showing.set_choice(figures).values:
            value.marked |= value.action in marked
        self.evidence.found_leaders = leaders(figures)


def conclude(decision: Decision, driver: Driver, state: State, depth: Depth) -> Summary:
    """Complete a finished decision with its figures, and summarise what the agent shows of it."""
    summary = Summary(driver, state, depth)
    if summary.showing.choice:
        note_choice(summary.showing.choice, decision)
    decision.numbers = summary.showing.numbers
    if decision.action is None:  # An explain() that is written for act may fail after prepare.
        summary.evidence.error = ""
    if not decision.iterations:
        summary.evidence.simulations = len(driver.context.simulation_ends())
    driver.explains_search |= summary.explains_search
    summary.sign()
    return summary


def keep_evidence(decision: Decision, driver: Driver, state: State, looking: Looking) -> None:
    """Complete a decision that has just been played, with what is kept of it for every tick."""
    summary = conclude(decision, driver, state, BRIEF)
    summary.add_found(looking, decision.action)
    decision.evidence = compress(summary.evidence)
    looking.probe.release()
