"""Monte Carlo tree search, in the ways that students write it."""

import random
from collections import defaultdict
from dataclasses import dataclass, field

import numpy as np
from habits import play, report_tree, rollout, ucb, worth

from tickscope import Action, Agent, Outcome

ITERATIONS = 60


class Node:
    made = 0

    def __init__(self, parent=None, action=None):
        Node.made += 1
        self.serial = Node.made
        self.depth = parent.depth + 1 if parent else 0
        self.c = 1.41
        self.best = -1e9
        self.squares = 0.0
        self.parent = parent
        self.action = action
        self.kids = []
        self.w = 0.0
        self.n = 0


def describe(node):
    return node.n, node.w / node.n if node.n else 0, [(kid.action, kid) for kid in node.kids]


class Plain(Agent):
    """Open loop, with the root in a local and numbers that are neither visits nor values."""

    def act(self, state, budget):
        root = Node()
        self.search(root, state)
        report_tree(root, describe=describe)
        return max(root.kids, key=lambda kid: kid.n).action

    def search(self, root, state, iterations=ITERATIONS):
        for _ in range(iterations):
            future = self.fresh(state)
            leaf = self.descend(root, future)
            self.back_up(leaf, self.evaluate(future))

    def fresh(self, state):
        return state.copy()

    def evaluate(self, state):
        return rollout(state)

    def select(self, node):
        return max(node.kids, key=lambda kid: ucb(kid.w / max(1, kid.n), kid.n, node.n))

    def descend(self, node, state):
        while state.outcome is None:
            untried = [a for a in state.actions if a not in [kid.action for kid in node.kids]]
            if untried:
                node.kids.append(Node(node, random.choice(untried)))
                state.advance(node.kids[-1].action)
                return node.kids[-1]
            node = self.select(node)
            state.advance(node.action)
        return node

    def back_up(self, node, result):
        while node:
            node.n += 1
            node.w += result
            node.squares += result * result
            node.best = max(node.best, result)
            node = node.parent


class ScoreOnly(Plain):
    """Its values are mostly all alike."""

    def evaluate(self, state):
        return rollout(state, judge=lambda end: end.score)


class Survival(Plain):
    """Nearly every result is 1, so its totals are nearly its visits."""

    def evaluate(self, state):
        return rollout(state, judge=lambda end: float(end.outcome != Outcome.LOSS))


class NoRollouts(Plain):
    def evaluate(self, state):
        return worth(state)


class Discounted(Plain):
    def back_up(self, node, result):
        while node:
            node.n += 1
            node.w += result
            node, result = node.parent, 0.9 * result


class InPreparation(Plain):
    def prepare(self, state, budget):
        self.root = Node()
        self.search(self.root, state)
        report_tree(self.root, describe=describe)

    def act(self, state, budget):
        return Action.NIL


class Reusing(Plain):
    """It moves its root on when the next tick comes, and leaves the old one as its parent."""

    root = None

    def act(self, state, budget):
        kids = self.root.kids if self.root else []
        self.root = next((kid for kid in kids if kid.action == state.last_action), Node())
        self.search(self.root, state)
        report_tree(self.root, describe=describe)
        return max(self.root.kids, key=lambda kid: kid.n).action


class MovingOn(Plain):
    """The chosen child is its root by the time that it returns."""

    root = None

    def act(self, state, budget):
        self.root = self.root or Node()
        for _ in range(ITERATIONS):
            future = state.copy()
            self.back_up(self.descend(self.root, future), rollout(future))
        report_tree(self.root, describe=describe)
        self.root = max(self.root.kids, key=lambda kid: kid.n)
        self.forget()
        return self.root.action

    def forget(self):
        pass


class Forgetting(MovingOn):
    def forget(self):
        self.root.parent = None


class Ensemble(Plain):
    def act(self, state, budget):
        self.forest = [Node() for _ in range(3)]
        for root in self.forest:
            self.search(root, state, ITERATIONS // 2)
        report_tree(*self.forest, describe=describe)
        return max((kid for root in self.forest for kid in root.kids), key=lambda k: k.n).action


class NotCopying(Plain):
    def fresh(self, state):
        return state


class Greedy(Plain):
    def select(self, node):
        return node.kids[0]


class RootLeftOut(Plain):
    def back_up(self, node, result):
        while node.parent:
            node.n += 1
            node.w += result
            node = node.parent


class LeafOnly(Plain):
    def back_up(self, node, result):
        node.n += 1
        node.w += result


class CountingTwice(Plain):
    def select(self, node):
        node.n += 1
        return super().select(node)


class Nodo:
    __slots__ = ("estado", "hijos", "media", "padre", "pendientes", "veces")

    def __init__(self, estado, padre=None):
        self.estado, self.padre, self.hijos = estado, padre, []
        self.pendientes = random.sample(estado.actions, len(estado.actions))
        self.veces = self.media = 0.0


class Cerrado(Agent):
    """Closed loop, with a running mean, visits as floats, and actions known only from the states."""

    def act(self, state, budget):
        self.raiz = Nodo(state)
        for _ in range(ITERATIONS):
            nodo = self.raiz
            while nodo.hijos and not nodo.pendientes:
                nodo = max(nodo.hijos, key=lambda h: ucb(h.media, h.veces, h.padre.veces))
            if nodo.estado.outcome is None:
                estado = nodo.estado.copy()
                estado.advance(nodo.pendientes.pop())
                nodo.hijos.append(Nodo(estado, nodo))
                nodo = nodo.hijos[-1]
            premio = rollout(nodo.estado.copy())
            while nodo:
                nodo.veces += 1
                nodo.media += (premio - nodo.media) / nodo.veces
                nodo = nodo.padre
        report_tree(
            self.raiz,
            describe=lambda n: (n.veces, n.media, [(h.estado.last_action, h) for h in n.hijos]),
        )
        return max(self.raiz.hijos, key=lambda h: h.veces).estado.last_action


TREE = {}


class Dicts(Agent):
    """Its root is a global, and its search is recursive."""

    def act(self, state, budget):
        global TREE
        TREE = {"a": 0, "b": 0, "next": {}}
        for _ in range(ITERATIONS):
            self.visit(TREE, state.copy())
        report_tree(TREE, describe=lambda n: (n["b"], n["a"] / n["b"], n["next"].items()))
        return max(TREE["next"], key=lambda action: TREE["next"][action]["b"])

    def visit(self, node, state):
        if state.outcome or (node["b"] == 0 and node is not TREE):
            result = rollout(state)
        else:
            after = node["next"]
            action = next((a for a in state.actions if a not in after), None)
            if action is None:
                action = max(
                    after,
                    key=lambda a: ucb(after[a]["a"] / after[a]["b"], after[a]["b"], node["b"]),
                )
            state.advance(action)
            result = self.visit(after.setdefault(action, {"a": 0, "b": 0, "next": {}}), state)
        node["a"] += result
        node["b"] += 1
        return result


class Lists(Agent):
    """A node is [total, visits, children], and a child's index is into its own moves."""

    def __init__(self):
        self.moves = [Action.DOWN, Action.RIGHT, Action.UP, Action.LEFT]

    def act(self, state, budget):
        top = [0, 0, [None] * 4]
        for _ in range(ITERATIONS):
            future, line = state.copy(), [top]
            while future.outcome is None and (len(line) == 1 or line[-1][1]):
                _, count, slots = line[-1]
                gaps = [i for i in range(4) if slots[i] is None]
                if gaps:
                    i = random.choice(gaps)
                    slots[i] = [0, 0, [None] * 4]
                else:
                    i = max(
                        range(4), key=lambda k: ucb(slots[k][0] / slots[k][1], slots[k][1], count)
                    )
                future.advance(self.moves[i])
                line.append(slots[i])
            result = rollout(future)
            for node in line:
                node[0] += result
                node[1] += 1
        report_tree(top, describe=self.describe)
        return self.moves[max(range(4), key=lambda k: top[2][k][1])]

    def describe(self, node):
        children = [(move, child) for move, child in zip(self.moves, node[2], strict=True) if child]
        return node[1], node[0] / node[1], children


@dataclass
class Tally:
    wins: int = 0
    games: int = 0


@dataclass
class Edge:
    move: Action
    tally: Tally = field(default_factory=Tally)
    to: "Vertex | None" = None


@dataclass
class Vertex:
    edges: list


class Edges(Agent):
    """Wins in a nested object, on edges that are all made at once."""

    def act(self, state, budget):
        self.start = Vertex([Edge(action) for action in state.actions])
        for done in range(ITERATIONS):
            future, vertex, taken = state.copy(), self.start, []
            while vertex and future.outcome is None:
                edge = max(vertex.edges, key=lambda e: ucb(self.rate(e), e.tally.games, done))
                future.advance(edge.move)
                taken.append(edge)
                vertex = edge.to
            edge.to = edge.to or Vertex([Edge(action) for action in state.actions])
            has_won = rollout(future) > worth(state)
            for edge in taken:
                edge.tally.games += 1
                edge.tally.wins += has_won
        wins = sum(edge.tally.wins for edge in self.start.edges)
        report_tree(Edge(Action.NIL, Tally(wins, ITERATIONS), self.start), describe=self.describe)
        return max(self.start.edges, key=lambda e: e.tally.games).move

    def rate(self, edge):
        return edge.tally.wins / max(1, edge.tally.games)

    def describe(self, edge):
        below = edge.to.edges if edge.to else []
        return edge.tally.games, self.rate(edge), [(each.move, each) for each in below]


class Arrays:
    def __init__(self, size):
        self.P = np.full(size, 1 / size)
        self.W = np.zeros(size)
        self.N = np.zeros(size)
        self.below = {}


class OnTheParent(Agent):
    """Statistics in NumPy arrays on the parent. A child is made only on its second visit."""

    def act(self, state, budget):
        self.actions = state.actions
        top = Arrays(len(self.actions))
        for _ in range(ITERATIONS):
            future, node, line = state.copy(), top, []
            while future.outcome is None:
                bonus = 8 * node.P * np.sqrt(node.N.sum() + 1) / (node.N + 0.01)
                i = int(np.argmax(node.W / np.maximum(1, node.N) + bonus))
                future.advance(self.actions[i])
                line.append((node, i))
                if not node.N[i]:
                    break
                node = node.below.setdefault(i, Arrays(len(self.actions)))
            result = rollout(future)
            for node, i in line:
                node.N[i] += 1
                node.W[i] += result
        report_tree((top.N.sum(), top.W.sum(), top), describe=self.describe)
        return self.actions[int(np.argmax(top.N))]

    def describe(self, slot):
        count, total, node = slot
        visited = np.flatnonzero(node.N) if node else []
        below = [(self.actions[i], (node.N[i], node.W[i], node.below.get(i))) for i in visited]
        return count, total / count, below


class Tables(Agent):
    """No nodes: two tables by the path of actions."""

    def act(self, state, budget):
        n, w = defaultdict(int), defaultdict(float)
        for _ in range(ITERATIONS):
            future, path = state.copy(), ()
            while future.outcome is None and (not path or n[path]):
                scores = {
                    a: ucb(w[*path, a] / max(1, n[*path, a]), n[*path, a], n[path])
                    for a in state.actions
                }
                path += (max(scores, key=scores.get),)
                future.advance(path[-1])
            result = rollout(future)
            for length in range(len(path) + 1):
                n[path[:length]] += 1
                w[path[:length]] += result

        def describe(path):
            below = [(a, (*path, a)) for a in state.actions if (*path, a) in n]
            return n[path], w[path] / max(1, n[path]), below

        report_tree((), describe=describe)
        return max(state.actions, key=lambda a: n[(a,)])


class Pooled(Agent):
    """All nodes in one list, linked by their indexes, each with a list of its results."""

    def act(self, state, budget):
        pool = self.pool = [{"move": None, "links": [], "results": []}]
        for _ in range(ITERATIONS):
            future, line = state.copy(), [pool[0]]
            while future.outcome is None and (len(line) == 1 or line[-1]["results"]):
                links = line[-1]["links"]
                if len(links) < len(state.actions):
                    pool.append({"move": len(links), "links": [], "results": []})
                    links.append(len(pool) - 1)
                line.append(max((pool[at] for at in links), key=self.urgency))
                future.advance(state.actions[line[-1]["move"]])
            result = rollout(future)
            for node in line:
                node["results"].append(result)

        def describe(node):
            below = [(state.actions[pool[at]["move"]], pool[at]) for at in node["links"]]
            return len(node["results"]), np.mean(node["results"]), below

        report_tree(pool[0], describe=describe)
        return state.actions[0]

    def urgency(self, node):
        results = node["results"]
        return ucb(sum(results) / max(1, len(results)), len(results), ITERATIONS)


class Step:
    def __init__(self, state, parent=None, action=None):
        self.state, self.parent, self.action, self.children = state, parent, action, []
        self.path = [*parent.path, action] if parent else []
        self.cost = 1
        self.g = len(self.path)
        self.h = 30 - state.avatar.x // state.block_size
        self.value = worth(state)


class BestFirst(Agent):
    """Its nodes have parents, children and paths, but it has neither visits nor a population."""

    def act(self, state, budget):
        self.root = Step(state)
        frontier = [self.root]
        while 0 < len(frontier) < 80:
            frontier.sort(key=lambda step: step.g + step.h)
            step = frontier.pop(0)
            for action in state.actions if step.state.outcome is None else ():
                step.children.append(Step(self.after(state, step, action), step, action))
            frontier += step.children
        return frontier[0].path[0] if frontier else Action.NIL

    def after(self, state, step, action):
        future = step.state.copy()
        future.advance(action)
        return future


class ReplayingBestFirst(BestFirst):
    def after(self, state, step, action):
        return play(state, [*step.path, action], judge=lambda end: end)


class Columns(Agent):
    """Nothing but parallel lists, in which a node knows only its parent."""

    def act(self, state, budget):
        self.begin()
        for _ in range(ITERATIONS):
            at, future = self.top(), state.copy()
            line = [at]
            while future.outcome is None and (self.n[at] or at == self.top()):
                kids = self.kids(at)
                if len(kids) < len(state.actions):
                    at = self.add(at, state.actions[len(kids)])
                else:
                    at = max(kids, key=lambda k: ucb(self.w[k] / self.n[k], self.n[k], self.n[at]))
                future.advance(self.move[at])
                line.append(at)
            result = rollout(future)
            for at in line:
                self.n[at] += 1
                self.w[at] += result
        report_tree(self.top(), describe=self.describe)
        return self.move[max(self.kids(self.top()), key=self.n.__getitem__)]

    def describe(self, at):
        return self.n[at], self.w[at] / self.n[at], [(self.move[k], k) for k in self.kids(at)]

    def top(self):
        return 0

    def begin(self):
        self.up, self.move, self.n, self.w = [-1], [None], [0], [0.0]

    def kids(self, at):
        return [kid for kid, parent in enumerate(self.up) if parent == at]

    def add(self, parent, action):
        for column, value in ((self.up, parent), (self.move, action), (self.n, 0), (self.w, 0.0)):
            column.append(value)
        return len(self.up) - 1


class Preallocated(Columns):
    def begin(self):
        self.used = 1
        self.up, self.move, self.n, self.w = [0] * 99, [None] * 99, [0] * 99, [0.0] * 99

    def kids(self, at):
        return [kid for kid in range(1, self.used) if self.up[kid] == at]

    def add(self, parent, action):
        self.up[self.used], self.move[self.used] = parent, action
        self.used += 1
        return self.used - 1


class Keyed(Columns):
    """Maps by a name for each node, one of which has its children."""

    def top(self):
        return "start"

    def begin(self):
        self.below, self.move = {}, {}
        self.n, self.w = defaultdict(int), defaultdict(float)

    def kids(self, at):
        return self.below.get(at, [])

    def add(self, parent, action):
        name = f"node {len(self.move)}"
        self.below.setdefault(parent, []).append(name)
        self.move[name] = action
        return name


class Upward(Plain):
    """A list of nodes that know only their parents."""

    def act(self, state, budget):
        self.nodes = [Node()]
        self.search(self.nodes[0], state)
        report_tree(
            self.nodes[0],
            describe=lambda n: (n.n, n.w / n.n, [(k.action, k) for k in self.kids(n)]),
        )
        return max(self.kids(self.nodes[0]), key=lambda kid: kid.n).action

    def kids(self, node):
        return [each for each in self.nodes if each.parent is node]

    def add(self, node, action):
        self.nodes.append(Node(node, action))
        return self.nodes[-1]

    def descend(self, node, state):
        while state.outcome is None and (node.n or not node.parent):
            kids = self.kids(node)
            if len(kids) < len(state.actions):
                node = self.add(node, state.actions[len(kids)])
            else:
                node = max(kids, key=lambda kid: ucb(kid.w / kid.n, kid.n, kid.parent.n))
            state.advance(node.action)
        return node


class Chained(Upward):
    """A first child and a next sibling."""

    def act(self, state, budget):
        root = Node()
        root.first = root.next = None
        self.search(root, state)
        report_tree(
            root, describe=lambda n: (n.n, n.w / n.n, [(k.action, k) for k in self.kids(n)])
        )
        return max(self.kids(root), key=lambda kid: kid.n).action

    def kids(self, node):
        kids, kid = [], node.first
        while kid:
            kids.append(kid)
            kid = kid.next
        return kids

    def add(self, node, action):
        kid = Node(node, action)
        kid.first, kid.next, node.first = None, node.first, kid
        return kid


class Wins(Plain):
    """Whole numbers of wins, which are nearly its visits."""

    def back_up(self, node, result):
        is_won = random.random() < 0.97
        while node:
            node.n += 1
            node.w = int(node.w) + is_won
            node = node.parent


class Fading(Agent):
    """A discounted running mean, and no other figure. It keeps no actions and no parents."""

    root = None

    def act(self, state, budget):
        self.root = self.start(state) or {"n": 0.0, "q": 0.0, "next": {}}
        for _ in range(ITERATIONS):
            self.visit(self.root, state.copy())
        report_tree(self.root, describe=lambda n: (n["n"], n["q"], n["next"].items()))
        action = max(self.root["next"], key=lambda each: self.root["next"][each]["n"])
        self.root = self.kept(self.root["next"][action])
        return action

    def start(self, state):
        return None

    def kept(self, branch):
        return self.root

    def visit(self, node, state):
        if state.outcome or not (node["n"] or node is self.root):
            result = rollout(state)
        else:
            kids = node["next"]
            action = max(
                state.actions,
                key=lambda a: ucb(kids[a]["q"], kids[a]["n"], node["n"]) if a in kids else 1e9,
            )
            state.advance(action)
            result = 0.95 * self.visit(
                kids.setdefault(action, {"n": 0.0, "q": 0.0, "next": {}}), state
            )
        node["n"] += 1
        node["q"] += (result - node["q"]) / node["n"]
        return result


class Testing(Reusing):
    """It keeps its tree, and also tests each action's safety many times."""

    def search(self, root, state, iterations=ITERATIONS):
        root.parent = None
        for action in state.actions * 30:
            state.copy().advance(action)
        super().search(root, state, iterations)


class Rolling(Fading):
    """Only its visits tell that its root has been moved on."""

    def start(self, state):
        return self.root

    def kept(self, branch):
        return branch


class RollingLate(Fading):
    """It moves its root on when the next tick comes."""

    def start(self, state):
        return self.root and self.root["next"].get(state.last_action)


class Position:
    def __init__(self, board, move=None):
        self.board, self.move = board, move
        self.n, self.w = 0, 0.0


class Shell:
    def __init__(self, position, parent=None):
        self.position, self.parent, self.kids = position, parent, []


class Tutorial(Agent):
    """It makes all of a node's children at once, and no local is left with a node."""

    def act(self, state, budget):
        tree = {"root": Shell(Position(state))}
        for _ in range(ITERATIONS):
            node = tree["root"]
            while node.kids:
                node = min(node.kids, key=lambda kid: kid.position.n)
            if node.position.board.outcome is None:
                for action in state.actions:
                    board = node.position.board.copy()
                    board.advance(action)
                    node.kids.append(Shell(Position(board, action), node))
                node = random.choice(node.kids)
            result = rollout(node.position.board.copy())
            while node:
                node.position.n += 1
                node.position.w += result
                node = node.parent
        report_tree(tree["root"], describe=self.describe)
        return max(tree["root"].kids, key=lambda kid: kid.position.n).position.move

    def describe(self, node):
        n, w = node.position.n, node.position.w
        return n, w / n if n else 0, [(kid.position.move, kid) for kid in node.kids]


class CountingDefeats(Plain):
    def evaluate(self, state):
        return rollout(state, judge=lambda end: -3.0 * (end.outcome == Outcome.LOSS))

    def back_up(self, node, result):
        while node:
            node.n += 1
            node.a = getattr(node, "a", 0) + (result < 0)
            node.z = getattr(node, "z", 0.0) + result
            node = node.parent


class Valueless(Plain):
    def back_up(self, node, result):
        while node:
            node.n += 1
            node = node.parent


class Outcomes(Plain):
    """It counts each result in a map, and keeps no total."""

    def act(self, state, budget):
        root = Node()
        self.search(root, state)
        report_tree(root, describe=self.describe)
        return max(root.kids, key=lambda kid: kid.n).action

    def evaluate(self, state):
        rollout(state)
        return random.choice([-1, 0, 1])

    def back_up(self, node, result):
        while node:
            node.n += 1
            vars(node).setdefault("results", defaultdict(int))[result] += 1
            node = node.parent

    def describe(self, node):
        lead = node.results[1] - node.results[-1]
        return node.n, lead / node.n, [(kid.action, kid) for kid in node.kids]
