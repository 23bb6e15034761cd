"""An agent's own tree, shown or found, as the detectors read it."""

from dataclasses import dataclass
from functools import cached_property

from tickscope.arena.evidence.models import TRIED_ID, ShownNode, ShownTree
from tickscope.arena.review.detectors.detector import Subject
from tickscope.engine import Action

ROOT = 0


@dataclass(frozen=True)
class SearchTree:
    """A node goes by its index in the view."""

    view: ShownTree

    @classmethod
    def of(cls, subject: Subject) -> "SearchTree | None":
        """None unless there is just one tree, and it is known which action is which."""
        evidence = subject.evidence
        views = [v for v in evidence.views if isinstance(v, ShownTree) and v.id != TRIED_ID]
        if len(views) != 1 or len(views[0].nodes) < 2:
            return None
        roles = evidence.roles_in(views[0].id)
        if any(role.name == "action" and not role.is_sure for role in roles):
            return None
        return cls(views[0])

    @property
    def nodes(self) -> list[ShownNode]:
        return self.view.nodes

    @cached_property
    def families(self) -> dict[int, list[ShownNode]]:
        """The children of each node that has any."""
        families: dict[int, list[ShownNode]] = {}
        for node in self.nodes[1:]:
            families.setdefault(node.parent, []).append(node)
        return families

    @property
    def top(self) -> list[ShownNode]:
        """The root's children."""
        return self.families[ROOT]

    def visits_below(self, index: int) -> int:
        return sum(child.visits for child in self.families.get(index, ()))

    def path_to(self, index: int) -> list[Action]:
        path = []
        while index != ROOT:
            path.append(self.nodes[index].action)
            index = self.nodes[index].parent
        return path[::-1]

    @cached_property
    def value_range(self) -> float:
        """From the lowest value of a visited node to the highest. Rewards come in any scale."""
        values = [each for node in self.nodes[1:] if (each := value_of(node)) is not None]
        return max(values) - min(values) if values else 0.0


def value_of(node: ShownNode) -> float | None:
    """Only if it has been visited, and the value is a finite number."""
    return node.value if node.visits and isinstance(node.value, int | float) else None
