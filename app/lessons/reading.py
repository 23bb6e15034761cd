"""What a run makes of a step's words: their figures, the remarks that apply, the right answer."""

from collections.abc import Iterator

from tickscope.app.lessons.facts import facts_of
from tickscope.app.lessons.format import LessonStep
from tickscope.app.lessons.language import CHOICES, Claim, Condition, quoted_in
from tickscope.app.lessons.lesson import Variant
from tickscope.app.protocol.lesson_place import Facts, Reading
from tickscope.app.protocol.messages import Frame


def reading_of(step: LessonStep, variant: Variant, frame: Frame) -> Reading:
    facts = facts_of(frame, variant.cue.opening.seed)
    facts |= dict(zip(CHOICES, variant.choices, strict=False))
    remarks = [index for index, each in enumerate(step.remarks) if _holds(each.when, facts)]
    offered = enumerate(step.predict.answers if step.predict else [])
    answers = [index for index, each in offered if each.right or _holds(each.when, facts)]

    texts = [step.text, *(step.remarks[index].text for index in remarks)]
    texts += [step.predict.explanation] if step.predict else []
    faults = [
        f"the text quotes {{{name}}}, which this run does not have"
        for name in quoted_in("\n\n".join(texts))
        if facts.get(name) is None
    ]
    if step.predict and len(answers) != 1:
        faults.append(f"{len(answers)} of the answers are right")
    return Reading(facts, remarks, answers, [*faults, *_broken_claims(step, facts)])


def _holds(condition: str, facts: Facts) -> bool:
    return bool(condition) and Condition.parse(condition).holds(facts)


def _broken_claims(step: LessonStep, facts: Facts) -> Iterator[str]:
    for text in step.claims:
        claim = Claim.parse(text)
        if claim.premise.holds(facts) and not claim.conclusion.holds(facts):
            figures = ", ".join(f"{name} is {facts.get(name)}" for name in claim.conclusion.names)
            yield f"the claim `{text}` is false: {figures}"
