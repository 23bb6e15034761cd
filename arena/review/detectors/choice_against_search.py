"""`choice-against-search`: the move played is not one that the search's own figures favour."""

import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

from tickscope.arena.review.detectors.detector import Observation, Subject
from tickscope.arena.review.models import Finding
from tickscope.arena.review.rankings import (
    LAST_MOVE,
    OPEN_LIST,
    SECOND_MOVE,
    WORST,
    Ranking,
    Side,
    rankings_of,
)
from tickscope.arena.review.searches import HIGH, LOW
from tickscope.engine import Action

KIND = "choice-against-search"

_BY_DESIGN = 0.15  # So often a sound agent may explore, or draw its move by the visits.
_LEAST_SHARE = 1 / 3  # Of the decisions, however many there are.
_SIGNIFICANCE = 0.01
_EXPLAINS = 0.9  # The share of the moves that a rule, or a slip, must account for.
_SLIP_SIGNIFICANCE = 0.0025  # Lower, since several slips are tried.

_FIXED, _MISNUMBERED = "fixed", "misnumbered"
_CAUSES = {
    WORST: "It plays the move with the worst figures. Look for a min that should be a max, "
    "a comparison that is the wrong way round, or the wrong end of a sorted list.",
    LAST_MOVE: "It plays the last move of its best plan. Take the first: "
    "a route that is collected from the goal back to the start must be reversed.",
    SECOND_MOVE: "It plays the second move of its best plan. "
    "Is the plan shifted, or its first move dropped, before the move is read?",
    _FIXED: "It plays the same move whatever the search says. "
    "Is the best move so far ever updated, and is it the one that is returned?",
    _MISNUMBERED: "It plays the move that is listed beside the best one. "
    "Look for an index that is out by one, or that is used in another list of actions.",
}
_ANY_CAUSE = (
    "The last step of the decision does not pick the best. It may take the first or the latest, "
    "read a list that is not sorted, or still add the bonus for exploring."
)


@dataclass(frozen=True)
class Choice:
    played: Action
    legal: Sequence[Action]
    cell: tuple[float, float]
    riskier: frozenset[Action]  # Than the move played, by the simulations.
    rankings: Mapping[str, Ranking]


@dataclass(frozen=True)
class _Case:
    """A decision in which the figures favour some moves over others."""

    tick: int
    choice: Choice
    ranking: Ranking
    side: Side

    @property
    def is_against(self) -> bool:
        return self.choice.played not in self.side.favoured

    @property
    def is_clearly_against(self) -> bool:
        """Turning down a move that was seen to be riskier is a safety check."""
        return self.is_against and self.side.is_clear and not self.is_careful

    @property
    def is_careful(self) -> bool:
        return self.side.favoured <= self.choice.riskier

    @property
    def is_contested(self) -> bool:
        """In a converged population even the worst plan begins with the favoured move."""
        return not self.side.slips.get(WORST, frozenset()) <= self.side.favoured

    def chance_of(self, moves: frozenset[Action]) -> float:
        """That a sound agent plays one of them. It is less likely to if they are clearly behind."""
        return min(1, len(moves) / len(self.choice.legal)) * (0.5 if self.side.is_clear else 1)

    def slips(self, first_played: Action) -> dict[str, frozenset[Action]]:
        """What would be played with each slip. A name's first words are those of its cause."""
        legal = self.choice.legal
        places = [legal.index(each) for each in self.side.favoured if each in legal]
        beside = {
            f"{_MISNUMBERED} by {shift}": frozenset(
                legal[(at + shift) % len(legal)] for at in places
            )
            for shift in (1, -1)
        }
        return {**self.side.slips, **beside, _FIXED: frozenset([first_played])}


class ChoiceAgainstSearch:
    def observe(self, subject: Subject) -> Choice | None:
        decision, played = subject.decision, subject.decision.action
        if played is None or decision.overruled or decision.gave_up:
            return None
        rankings = {each.name: each for each in rankings_of(subject, played)}
        if not rankings:
            return None
        state = subject.state
        return Choice(played, state.actions, state.avatar.cell, _riskier(subject, played), rankings)

    def conclude(self, observations: Sequence[Observation[Choice]]) -> Iterator[Finding]:
        names = dict.fromkeys(name for each in observations for name in each.seen.rankings)
        verdicts = {name: _verdict(observations, name) for name in names}
        # Of several columns of figures, the agent need only go by one.
        if not any(_is_followed(observations, name) for name in names):
            yield from [each for each in verdicts.values() if each][:1]


def _riskier(subject: Subject, played: Action) -> frozenset[Action]:
    tried, choice = subject.tried.after(()), subject.evidence.choice
    marked = {each.action for each in choice.values if each.marked} if choice else set()
    marked |= {action for action, each in tried.items() if each.lost_here}
    risks = {action: each.deaths / max(1, each.count) for action, each in tried.items()}
    riskier = {action for action, risk in risks.items() if risk > risks.get(played, 0)}
    return frozenset(riskier if played in marked else riskier | marked)


def _cases(observations: Sequence[Observation[Choice]], name: str, end: int) -> list[_Case]:
    return [
        _Case(each.tick, each.seen, ranking, side)
        for each in observations
        if (ranking := each.seen.rankings.get(name))
        and (side := ranking.sides.get(end))
        and not side.favoured.issuperset(each.seen.legal)
    ]


def _is_followed(observations: Sequence[Observation[Choice]], name: str) -> bool:
    cases = _cases(observations, name, HIGH)
    is_column = bool(cases) and not cases[0].ranking.view
    return is_column and 2 * len(cases) > len(observations) and not any(c.is_against for c in cases)


def _verdict(observations: Sequence[Observation[Choice]], name: str) -> Finding | None:
    """Until it shows which end is the good one, the moves must be against both."""
    rankings = [each.seen.rankings[name] for each in observations if name in each.seen.rankings]
    searched = _settled([each.end_searched for each in rankings])
    rewarded = _settled([each.end_rewarded for each in rankings])
    if HIGH in (searched, rewarded) and LOW in (searched, rewarded):
        ends = [HIGH]
    elif searched or rewarded == HIGH:
        ends = [searched or rewarded]
    else:
        ends = [HIGH, LOW]
    findings = [_finding(_cases(observations, name, end)) for end in ends]
    return findings[0] if all(findings) else None


def _settled(ends: Sequence[int]) -> int:
    """The end that at least three decisions point to, and few others gainsay."""
    for end in (HIGH, LOW):
        if ends.count(end) >= 3 + 4 * ends.count(-end):
            return end
    return 0


def _finding(cases: Sequence[_Case]) -> Finding | None:
    against = [each for each in cases if each.is_against]
    if not against or _has_another_rule(cases):
        return None
    clear = [each for each in against if each.is_clearly_against]
    is_clear = _is_habit(cases) or _is_habit([each for each in cases if each.is_contested])
    slip = _slip_of(cases) or (LAST_MOVE if all(map(_is_routes_end, cases)) else "")
    if not (is_clear or slip):
        return None
    shown = (clear or against)[0]
    return Finding(
        kind=KIND,
        text=f"In {len(against)} of {len(cases)} decisions, it played a move that its search did not "
        f"favour: at tick {shown.tick} it played {shown.choice.played.name}, "
        f"though {shown.side.example}.",
        cause=next((text for name, text in _CAUSES.items() if slip.startswith(name)), _ANY_CAUSE),
        sureness=0.85 if is_clear else 0.8,
        tick=shown.tick,
        view=shown.ranking.view,
        figures={"against": len(against), "decisions": len(cases)},
    )


def _is_routes_end(case: _Case) -> bool:
    """A route to the goal leaves no doubt, and its last move may end the game at the first tick."""
    is_last = case.choice.played in case.side.slips.get(LAST_MOVE, ())
    return case.ranking.name == OPEN_LIST and case.is_clearly_against and is_last


def _is_habit(cases: Sequence[_Case]) -> bool:
    count = sum(each.is_clearly_against for each in cases)
    return count >= _LEAST_SHARE * len(cases) and _chance_of(count, len(cases)) < _SIGNIFICANCE


def _has_another_rule(cases: Sequence[_Case]) -> bool:
    for rule in {name for each in cases for name in each.ranking.other_rules}:
        ruled = [each for each in cases if rule in each.ranking.other_rules]
        kept = [each.choice.played in each.ranking.other_rules[rule] for each in ruled]
        if 2 * len(ruled) > len(cases) and all(kept):
            return True
    return False


def _slip_of(cases: Sequence[_Case]) -> str:
    """One that foretells nearly every move, among them too many unfavoured ones for chance."""
    slips = [each.slips(cases[0].choice.played) for each in cases]
    for name in slips[0]:
        hits = [
            (case, each[name])
            for case, each in zip(cases, slips, strict=True)
            if case.choice.played in each[name]
        ]
        # An agent that is stuck makes the same decision again, which says nothing new.
        chances = {
            (case.choice.cell, case.side.favoured, moves): case.chance_of(moves)
            for case, moves in hits
            if case.is_against and not case.is_careful
        }
        is_unlikely = math.prod(chances.values()) < _SLIP_SIGNIFICANCE
        if is_unlikely and len(hits) >= _EXPLAINS * len(cases):
            return name
    return ""


def _chance_of(count: int, trials: int) -> float:
    """That a sound agent goes against its search at least so often: a binomial's upper tail."""
    return sum(
        math.comb(trials, each) * _BY_DESIGN**each * (1 - _BY_DESIGN) ** (trials - each)
        for each in range(count, trials + 1)
    )
