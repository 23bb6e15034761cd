"""Searches with an open list, in many styles. Each reports what it holds after every step."""

import bisect
import heapq
import itertools
import math
import queue
from collections import deque, namedtuple
from dataclasses import dataclass, field

from maze import MOVES, MazeAgent, drained, report

from tickscope import Action


class BreadthFirst(MazeAgent):
    def search(self, state):
        todo, seen, n = deque([(self.start, [])]), {self.start}, 0
        while todo:
            cell, path = todo.popleft()
            n += 1
            if cell != self.goal:
                for move, beside in self.around(cell):
                    if beside not in seen:
                        seen.add(beside)
                        todo.append((beside, [*path, move]))
            waiting = [(c, None, len(p), None) for c, p in todo]
            report(n, waiting, seen - {c for c, _ in todo}, path=todo[0][1] if todo else None)
            if cell == self.goal:
                return path[0]
        return None


class Anchura(MazeAgent):
    """Rows first, and a map of parents."""

    def search(self, state):
        inicio = self.start[::-1]
        cola, padre, n = [inicio], {inicio: None}, 0
        while cola:
            fila, col = cola.pop(0)
            n += 1
            for _, (x, y) in self.around((col, fila)):
                if (y, x) not in padre:
                    padre[y, x] = (fila, col)
                    cola.append((y, x))
            cerrados = [c[::-1] for c in padre if c not in cola]
            report(n, [(c[::-1], None, None, None) for c in cola], cerrados, has_paths=True)
            if (col, fila) == self.goal:
                break


class QueueOfPaths(MazeAgent):
    def search(self, state):
        paths, seen, n = queue.Queue(), [self.start], 0
        paths.put([self.start])
        while not paths.empty():
            path = paths.get()
            n += 1
            for _, beside in self.around(path[-1]):
                if beside not in seen:
                    seen.append(beside)
                    paths.put([*path, beside])
            report(n, [(p[-1], None, len(p) - 1, None) for p in paths.queue], has_paths=True)
            if path[-1] == self.goal:
                break


class FlatIndexes(MazeAgent):
    def search(self, state):
        w = self.width
        first = self.start[1] * w + self.start[0]
        dist = [-1] * (w * self.height)
        dist[first] = 0
        order, head = [first], 0
        while head < len(order):
            at = order[head]
            head += 1
            for _, (x, y) in self.around((at % w, at // w)):
                if dist[y * w + x] < 0:
                    dist[y * w + x] = dist[at] + 1
                    order.append(y * w + x)
            waiting = [((i % w, i // w), None, dist[i], None) for i in order[head:]]
            report(head, waiting, [(i % w, i // w) for i in order[:head]])
            if (at % w, at // w) == self.goal:
                break


class LevelByLevel(MazeAgent):
    def search(self, state):
        layer, seen, n = [self.start], {self.start}, 0
        while layer:
            following = []
            for cell in layer:
                n += 1
                for _, beside in self.around(cell):
                    if beside not in seen:
                        seen.add(beside)
                        following.append(beside)
                rest = layer[layer.index(cell) + 1 :] + following
                report(n, [(c, None, None, None) for c in rest], seen - set(rest))
                del rest
                if cell == self.goal:
                    return
            layer = following


class DepthFirst(MazeAgent):
    """Cells are strings."""

    def search(self, state):
        def cell_of(text):
            return tuple(map(int, text.split(",")))

        stack, done, n = ["{},{}".format(*self.start)], set(), 0
        while stack:
            top = stack.pop()
            n += 1
            if top not in done:
                done.add(top)
                for _, (x, y) in self.around(cell_of(top)):
                    if f"{x},{y}" not in done:
                        stack.append(f"{x},{y}")
            report(n, [(cell_of(c), None, None, None) for c in stack[::-1]], map(cell_of, done))
            if cell_of(top) == self.goal:
                break


class Turning(MazeAgent):
    """A turn on the spot takes a step, so a cell has several entries."""

    def search(self, state):
        steps = list(MOVES.values())
        todo, seen = deque([((*self.start, 0), 0)]), {(*self.start, 0)}
        for n in range(1, 41):
            (x, y, facing), cost = todo.popleft()
            for way, (dx, dy) in enumerate(steps):
                pose = (x + dx, y + dy, way) if way == facing else (x, y, way)
                if pose[:2] not in self.walls and pose not in seen:
                    seen.add(pose)
                    todo.append((pose, cost + 1))
            report(n, [(pose[:2], None, g, None) for pose, g in todo])


class Dijkstra(MazeAgent):
    """Its steps cost different amounts, so entries go out of date."""

    def search(self, state):
        heap, best, n = [(0, self.start)], {self.start: 0}, 0
        while heap:
            cost, cell = heapq.heappop(heap)
            n += 1
            for move, beside in self.around(cell) if cost == best[cell] else ():
                total = cost + (7 if move is Action.RIGHT and cell[1] % 2 else 1)
                if total < best.get(beside, math.inf):
                    best[beside] = total
                    heapq.heappush(heap, (total, beside))
            report(n, [(c, d, d, None) for d, c in sorted(heap)])
            if cell == self.goal:
                break


class WithMaps(MazeAgent):
    """As in the encyclopedia: g and the parents are in maps, and h is only a part of f."""

    weight = 1

    def search(self, state):
        tie = itertools.count()
        opened = [(self.weight * self.estimate(self.start), next(tie), self.start)]
        g, came_from, closed, n = {self.start: 0}, {}, set(), 0
        while opened:
            cell = heapq.heappop(opened)[2]
            n += 1
            closed.add(cell)
            for move, beside in self.around(cell):
                if g[cell] + 1 < g.get(beside, 1e9):
                    g[beside], came_from[beside] = g[cell] + 1, (cell, move)
                    f = g[beside] + self.weight * self.estimate(beside)
                    heapq.heappush(opened, (f, next(tie), beside))
            ranked = [(c, f, self.weight * self.estimate(c)) for f, _, c in sorted(opened)]
            report(n, [(c, f, f - h, h) for c, f, h in ranked], closed, has_paths=True)
            del ranked
            if cell == self.goal:
                break


class Overestimating(WithMaps):
    weight = 4


class Greedy(MazeAgent):
    def search(self, state):
        waiting, seen, n = queue.PriorityQueue(), {self.start}, 0
        waiting.put((self.estimate(self.start), 0, self.start))
        while not waiting.empty():
            _, steps, cell = waiting.get()
            n += 1
            for _, beside in self.around(cell):
                if beside not in seen:
                    seen.add(beside)
                    waiting.put((self.estimate(beside), steps + 1, beside))
            report(n, [(c, h, g, h) for h, g, c in sorted(waiting.queue)])
            if cell == self.goal:
                break


class Knoten:
    def __init__(self, zeile, spalte, vorher, rest):
        self.rest, self.zeile, self.spalte, self.vorher = rest, zeile, spalte, vorher
        self.kosten = vorher.kosten + 1 if vorher else 0

    def __lt__(self, other):
        return self.kosten + self.rest < other.kosten + other.rest

    def row(self):
        return (self.spalte, self.zeile), self.kosten + self.rest, self.kosten, self.rest


class Objects(MazeAgent):
    """Nodes compare themselves, and the closed set is a grid."""

    def search(self, state):
        offen = [Knoten(self.start[1], self.start[0], None, self.estimate(self.start))]
        fertig, n = [[False] * self.width for _ in range(self.height)], 0
        while offen:
            k = heapq.heappop(offen)
            n += 1
            if not fertig[k.zeile][k.spalte]:
                fertig[k.zeile][k.spalte] = True
                for _, (x, y) in self.around((k.spalte, k.zeile)):
                    if not fertig[y][x]:
                        heapq.heappush(offen, Knoten(y, x, k, self.estimate((x, y))))
            cells = itertools.product(range(self.width), range(self.height))
            rows = map(Knoten.row, drained(offen, heapq.heappop))
            report(n, rows, [(x, y) for x, y in cells if fertig[y][x]], has_paths=True)
            if (k.spalte, k.zeile) == self.goal:
                break


class SortedDicts(MazeAgent):
    def search(self, state):
        h = self.estimate(self.start)
        nodes, closed = [{"at": self.start, "g": 0, "h": h, "f": h, "from": None}], []
        while nodes:
            nodes.sort(key=lambda node: node["f"])
            node = nodes.pop(0)
            closed.append(node["at"])
            for _, at in self.around(node["at"]):
                if at not in closed and all(other["at"] != at for other in nodes):
                    g, h = node["g"] + 1, self.estimate(at)
                    nodes.append({"at": at, "g": g, "h": h, "f": g + h, "from": node})
            rows = ((o["at"], o["f"], o["g"], o["h"]) for o in sorted(nodes, key=lambda o: o["f"]))
            report(len(closed), rows, closed, has_paths=True)
            if node["at"] == self.goal:
                break


class MinOfList(MazeAgent):
    """It keeps no f and no h at all."""

    def search(self, state):
        def f(cell):
            return cost[cell] + self.estimate(cell)

        fringe, cost, n = [self.start], {self.start: 0}, 0
        while fringe:
            cell = min(fringe, key=f)
            fringe.remove(cell)
            n += 1
            for _, beside in self.around(cell):
                if beside not in cost:
                    cost[beside] = cost[cell] + 1
                    fringe.append(beside)
            report(n, [(c, f(c), cost[c], self.estimate(c)) for c in sorted(fringe, key=f)])
            if cell == self.goal:
                break


class MinOfDict(MazeAgent):
    def search(self, state):
        scores, cost, n = {self.start: self.estimate(self.start)}, {self.start: 0}, 0
        while scores:
            cell = min(scores, key=scores.get)
            del scores[cell]
            n += 1
            for _, beside in self.around(cell):
                if beside not in cost:
                    cost[beside] = cost[cell] + 1
                    scores[beside] = cost[beside] + self.estimate(beside)
            ranked = sorted(scores, key=scores.get)
            report(n, [(c, scores[c], cost[c], self.estimate(c)) for c in ranked])
            del ranked
            if cell == self.goal:
                break


class Spot:
    def __init__(self, x, y):
        self.x, self.y = x, y
        self.g = self.f = math.inf
        self.done, self.previous = False, None


class GridOfNodes(MazeAgent):
    def search(self, state):
        grid = [[Spot(x, y) for y in range(self.height)] for x in range(self.width)]
        first = grid[self.start[0]][self.start[1]]
        first.g, first.f = 0, math.dist(self.start, self.goal)
        spots, n = [first], 0
        while spots:
            spot = spots.pop(min(range(len(spots)), key=lambda i: spots[i].f))
            spot.done, n = True, n + 1
            for _, (x, y) in self.around((spot.x, spot.y)):
                other = grid[x][y]
                if other.g == math.inf:
                    other.g, other.previous = spot.g + 1, spot
                    other.f = other.g + math.dist((x, y), self.goal)
                    spots.append(other)
            rows = (((s.x, s.y), s.f, s.g, s.f - s.g) for s in sorted(spots, key=lambda s: s.f))
            report(n, rows, [(s.x, s.y) for line in grid for s in line if s.done], has_paths=True)
            if (spot.x, spot.y) == self.goal:
                break


Item = namedtuple("Item", "priority spent x y")


class OwnHeap:
    def __init__(self, items=()):
        self.items = list(items)

    def push(self, item):
        items, at = self.items, len(self.items)
        items.append(item)
        while at and items[at].priority < items[(at - 1) // 2].priority:
            items[at], items[(at - 1) // 2] = items[(at - 1) // 2], items[at]
            at = (at - 1) // 2

    def take(self):
        items, at = self.items, 0
        top, last = items[0], items.pop()
        if items:
            items[0] = last
        while (child := 2 * at + 1) < len(items):
            if child + 1 < len(items) and items[child + 1].priority < items[child].priority:
                child += 1
            if items[at].priority <= items[child].priority:
                break
            items[at], items[child], at = items[child], items[at], child
        return top


class HandWrittenHeap(MazeAgent):
    def search(self, state):
        heap, seen, n = OwnHeap(), {self.start}, 0
        heap.push(Item(self.estimate(self.start), 0, *self.start))
        while heap.items:
            item = heap.take()
            n += 1
            for _, beside in self.around((item.x, item.y)):
                if beside not in seen:
                    seen.add(beside)
                    heap.push(Item(item.spent + 1 + self.estimate(beside), item.spent + 1, *beside))
            rows = [((x, y), f, g, f - g) for f, g, x, y in sorted(heap.items)]
            report(n, rows, seen - {row[0] for row in rows}, has_ties=True)
            del rows
            if (item.x, item.y) == self.goal:
                break


class Insorted(MazeAgent):
    """In pixels, and with no closed set, so it goes round in circles."""

    def search(self, state):
        size = state.block_size
        line = [(self.estimate(self.start), 0, state.avatar.x, state.avatar.y)]
        for n in range(1, 61):
            _, g, x, y = line.pop(0)
            for _, (column, row) in self.around((x // size, y // size)):
                f = g + 1 + self.estimate((column, row))
                bisect.insort(line, (f, g + 1, column * size, row * size))
            report(n, [((x // size, y // size), f, g, f - g) for f, g, x, y in line])


class WrongWayRound(MazeAgent):
    """It takes the highest f."""

    def search(self, state):
        nodes, seen, n = (
            [Knoten(*self.start[::-1], None, self.estimate(self.start))],
            {self.start},
            0,
        )
        while nodes and n < 40:
            node = max(nodes, key=lambda each: each.kosten + each.rest)
            nodes.remove(node)
            n += 1
            for _, (x, y) in self.around((node.spalte, node.zeile)):
                if (x, y) not in seen:
                    seen.add((x, y))
                    nodes.append(Knoten(y, x, node, self.estimate((x, y))))
            report(n, map(Knoten.row, sorted(nodes, key=lambda each: -each.kosten - each.rest)))


@dataclass(order=True)
class Future:
    f: int
    ticket: int
    g: int = field(compare=False)
    state: object = field(compare=False)


class WithForwardModel(MazeAgent):
    def search(self, state):
        heap, seen, n = [Future(self.estimate(self.start), 0, 0, state)], {self.start}, 0
        while heap:
            node = heapq.heappop(heap)
            n += 1
            for move in MOVES if node.state.outcome is None else ():
                after = node.state.copy()
                after.advance(move)
                if (cell := after.avatar.cell) not in seen:
                    seen.add(cell)
                    f = node.g + 1 + self.estimate(cell)
                    heapq.heappush(heap, Future(f, len(seen), node.g + 1, after))
            rows = ((o.state.avatar.cell, o.f, o.g, o.f - o.g) for o in sorted(heap))
            report(n, rows, has_paths=True)
            if node.state.outcome:
                break


class StatesOnly(MazeAgent):
    def search(self, state):
        states = deque([state])
        for n in range(1, 31):
            before = states.popleft()
            for move in MOVES:
                states.append(before.copy())
                states[-1].advance(move)
            report(n, [(each.avatar.cell, None, None, None) for each in states], has_paths=True)


class AfterFloodFill(MazeAgent):
    """Its h comes from a flood fill, which is not the search that decides."""

    def search(self, state):
        far = self.flood()
        heap, closed = [(far[self.start] // 2, 0, self.start)], set()
        for n in itertools.count(1):
            _, g, cell = heapq.heappop(heap)
            closed.add(cell)
            for _, beside in self.around(cell):
                if beside not in closed and all(beside != each[2] for each in heap):
                    heapq.heappush(heap, (g + 1 + far[beside] // 2, g + 1, beside))
            report(n, [(c, f, g, f - g) for f, g, c in sorted(heap)], closed)
            if cell == self.goal:
                self.flood()
                return

    def flood(self):
        far, wave = {self.goal: 0}, deque([self.goal])
        while wave:
            cell = wave.popleft()
            for _, beside in self.around(cell):
                if beside not in far:
                    far[beside] = far[cell] + 1
                    wave.append(beside)
        return far


class OverTicks(MazeAgent):
    """It takes five entries a tick, and stands still meanwhile."""

    def prepare(self, state, budget):
        self.look(state)
        self.todo, self.done = deque([self.start]), set()

    def search(self, state):
        for n in range(1, 6):
            cell = self.todo.popleft()
            self.done.add(cell)
            for _, beside in self.around(cell):
                if beside not in self.done and beside not in self.todo:
                    self.todo.append(beside)
            report(n, [(c, None, None, None) for c in self.todo], self.done)


class InPrepare(MazeAgent):
    """Afterwards it only uses up its plan, which is a list of cells."""

    def prepare(self, state, budget):
        self.look(state)
        self.todo, self.parents, n = deque([self.start]), {self.start: self.start}, 0
        while (cell := self.todo.popleft()) != self.goal:
            n += 1
            for _, beside in self.around(cell):
                if beside not in self.parents:
                    self.parents[beside] = cell
                    self.todo.append(beside)
        report(n + 1, [(c, None, None, None) for c in self.todo], has_paths=True)
        self.plan = []
        while cell != self.start:
            self.plan.append(cell)
            cell = self.parents[cell]

    def search(self, state):
        ahead = self.plan.pop()
        return next(move for move, cell in self.around(self.start) if cell == ahead)


class Recursive(MazeAgent):
    def search(self, state):
        self.been, self.calls = set(), 0
        self.visit(*self.start, 0)
        report(self.calls, [], self.been)

    def visit(self, x, y, depth):
        self.calls += 1
        self.been.add((x, y))
        if (x, y) == self.goal:
            return True
        for _, (nx, ny) in self.around((x, y)):
            if (nx, ny) not in self.been and self.visit(nx, ny, depth + 1):
                return True
        return False


class IterativeDeepening(MazeAgent):
    def search(self, state):
        bound, self.calls = self.estimate(self.start), 0
        for _ in range(3):
            bound = self.probe([self.start], 0, bound)
        report(self.calls, [])

    def probe(self, path, g, bound):
        self.calls += 1
        cell = path[-1]
        f = g + self.estimate(cell)
        if f > bound:
            return f
        least = math.inf
        for _, beside in self.around(cell):
            if beside not in path:
                path.append(beside)
                least = min(least, self.probe(path, g + 1, bound))
                path.pop()
        return least


class Decoys(MazeAgent):
    """Lists that are taken from, and a copy of the level. None is a search or a table."""

    def prepare(self, state, budget):
        self.look(state)
        self.plan = [Action.RIGHT, Action.LEFT] * 9
        self.trail = deque([self.start] * 3)
        self.errands = [(9, 1), (3, 7), (12, 5), (1, 1), (7, 7), (5, 3), (11, 1)]
        self.blocked = [
            [int((x, y) in self.walls) for x in range(self.width)] for y in range(self.height)
        ]
        self.blocked[self.goal[1]][self.goal[0]] = 2
        self.samples = [state.copy() for _ in range(6)]
        for ticks, sample in enumerate(self.samples):
            sample.follow([Action.NIL] * ticks)
        self.weights = {0: 1.5, 1: 2.5, 2: 0.5}

    def search(self, state):
        self.trail.append(self.start)
        self.trail.popleft()
        self.errands.pop()
        if state.tick == 0:
            self.samples += [self.samples.pop(0), self.samples.pop(0), state]
            return self.plan.pop(0)
        untried = list(state.actions)
        while untried:
            state.copy().advance(untried.pop())
        return self.plan.pop(0)


class Step:
    def __init__(self, cell, moves, rest):
        self.cell, self.moves, self.rest = cell, moves, rest


class Weighted(MazeAgent):
    """Its f is never stored, and weights an h that is."""

    def key(self, step):
        return len(step.moves) + 2 * step.rest

    def search(self, state):
        steps, seen, n = [Step(self.start, [], self.estimate(self.start))], {self.start}, 0
        while steps:
            step = min(steps, key=self.key)
            steps.remove(step)
            n += 1
            for move, cell in self.around(step.cell):
                if cell not in seen:
                    seen.add(cell)
                    steps.append(Step(cell, [*step.moves, move], self.estimate(cell)))
            ranked = sorted(steps, key=self.key)
            report(n, [(s.cell, self.key(s), len(s.moves), s.rest) for s in ranked])
            del ranked
            if step.cell == self.goal:
                break


class GreedyWithPaths(Weighted):
    """It has all that an A* would need."""

    def key(self, step):
        return step.rest


class Encyclopedia(MazeAgent):
    """It has no closed set, and its map of parents lacks the start."""

    def search(self, state):
        opened, came_from, n = [self.start], {}, 0
        g, f = {self.start: 0}, {self.start: self.estimate(self.start)}
        while opened:
            cell = min(opened, key=f.get)
            opened.remove(cell)
            n += 1
            for _, beside in self.around(cell):
                if beside not in g:
                    came_from[beside], g[beside] = cell, g[cell] + 1
                    f[beside] = g[beside] + self.estimate(beside)
                    opened.append(beside)
            rows = ((c, f[c], g[c], f[c] - g[c]) for c in sorted(opened, key=f.get))
            report(n, rows, set(g) - set(opened), has_paths=True)
            if cell == self.goal:
                break


class Replacing(MazeAgent):
    """A better way to a cell takes the place of the entry that waits."""

    def search(self, state):
        line, best, done = [(0, self.start)], {self.start: 0}, []
        while line:
            cost, cell = line.pop(0)
            done.append(cell)
            for move, beside in self.around(cell):
                total = cost + (7 if move is Action.RIGHT and cell[1] % 2 else 1)
                if total < best.get(beside, math.inf):
                    if beside in best:
                        old = best[beside], beside
                        line.remove(old)
                    best[beside] = total
                    bisect.insort(line, (total, beside))
            report(len(done), [(c, d, d, None) for d, c in line], done)
            if cell == self.goal:
                break


class TakenInTwoPlaces(MazeAgent):
    def search(self, state):
        todo, seen, n = deque([self.start]), {self.start}, 0
        while todo:
            n += 1
            if n % 3:
                cell = todo.popleft()
            else:
                cell = todo[0]
                del todo[0]
            for _, beside in self.around(cell):
                if beside not in seen:
                    seen.add(beside)
                    todo.append(beside)
            report(n, [(c, None, None, None) for c in todo], seen - set(todo))
            if cell == self.goal:
                break


class ParallelLists(MazeAgent):
    def search(self, state):
        xs, ys, seen, head = [self.start[0]], [self.start[1]], {self.start}, 0
        while head < len(xs):
            cell = xs[head], ys[head]
            head += 1
            for _, (x, y) in self.around(cell):
                if (x, y) not in seen:
                    seen.add((x, y))
                    xs.append(x)
                    ys.append(y)
            rows = zip(xs[head:], ys[head:], strict=True)
            report(head, [(c, None, None, None) for c in rows])
            if cell == self.goal:
                break


class Buckets(MazeAgent):
    """One list for each f."""

    def search(self, state):
        buckets, seen, n = [[] for _ in range(80)], {self.start}, 0
        f = self.estimate(self.start)
        buckets[f].append((self.start, 0))
        while True:
            while not buckets[f]:
                f += 1
            cell, g = buckets[f].pop()
            n += 1
            for _, beside in self.around(cell):
                if beside not in seen:
                    seen.add(beside)
                    buckets[g + 1 + self.estimate(beside)].append((beside, g + 1))
            rows = ((c, k, d, k - d) for k, each in enumerate(buckets) for c, d in each[::-1])
            report(n, rows, seen - {c for each in buckets for c, _ in each})
            if cell == self.goal:
                break


class SharedPath(MazeAgent):
    """An IDA* whose calls find their cell at the end of one list."""

    def search(self, state):
        self.way, self.calls = [self.start], 0
        bound = self.estimate(self.start)
        for _ in range(3):
            bound = self.probe(0, bound)
        report(self.calls, [])

    def probe(self, g, bound):
        self.calls += 1
        rest = self.estimate(self.way[-1])
        if g + rest > bound:
            return g + rest
        least = math.inf
        for _, beside in self.around(self.way[-1]):
            if beside not in self.way:
                self.way.append(beside)
                least = min(least, self.probe(g + 1, bound))
                self.way.pop()
        return least
