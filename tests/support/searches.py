"""Comparing a found tree or population with what its agent reported."""

from collections import Counter

import pytest

from tickscope.arena.evidence.models import TRIED_ID, ShownPopulation, ShownTree


def found_trees(evidence):
    """Each as a dict from a path, such as "UP LEFT", to its visits and its value."""
    assert not [each for each in evidence.omissions if "failed" in each]
    trees = []
    for view in evidence.views:
        if isinstance(view, ShownTree) and view.id != TRIED_ID:
            paths = []
            for node in view.nodes:
                paths.append(f"{paths[node.parent]} {node.action.name}".strip() if paths else "")
            trees.append({p: [n.visits, n.value] for p, n in zip(paths, view.nodes, strict=True)})
    return trees


def assert_same_trees(evidence, reported):
    trees = found_trees(evidence)
    assert [set(tree) for tree in trees] == [set(tree) for tree in reported]
    for tree, held in zip(trees, reported, strict=True):
        for path, figures in held.items():
            assert tree[path] == pytest.approx(figures, abs=1e-4), (path, roles_of(evidence))


def found_population(evidence):
    """Pairs of a plan, such as "UP LEFT", and its fitness. None if there is no population."""
    assert not [each for each in evidence.omissions if "failed" in each]
    for view in evidence.views:
        if isinstance(view, ShownPopulation):
            return [
                (" ".join(a.name for a in each.genes), each.fitness) for each in view.individuals
            ]
    return None


def assert_same_population(evidence, reported):
    def rounded(pairs):
        return Counter(
            (plan, None if fitness is None else round(fitness, 3)) for plan, fitness in pairs
        )

    assert rounded(found_population(evidence) or []) == rounded(reported), roles_of(evidence)


def roles_of(evidence):
    return {role.key: role.chosen for found in evidence.found for role in found.roles}


def questions_of(evidence):
    return [role.key for found in evidence.found for role in found.roles if not role.is_sure]
