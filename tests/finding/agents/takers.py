"""The ways in which students take from an open list. Each notes what it took in `took`."""

import heapq
import queue
from collections import OrderedDict, deque
from heapq import heappop as smallest

START = (0, 0)


def near(cell):
    return [(x, y) for x, y in ((cell[0] + 1, cell[1]), (cell[0], cell[1] + 1)) if x < 4 and y < 3]


def fresh(cell, seen):
    new = [each for each in near(cell) if each not in seen]
    seen.update(new)
    return new


def deque_popleft(took):
    todo, seen = deque([START]), set()
    while todo:
        cell = todo.popleft()
        took.append(cell)
        todo.extend(fresh(cell, seen))


def list_pop_zero(took):
    todo, seen = [START], set()
    while len(todo) > 0:
        took.append(todo.pop(0))
        todo += fresh(took[-1], seen)


def stack_until_empty(took):
    todo, seen = [START], set()
    while True:
        try:
            cell = todo.pop()
        except IndexError:
            break
        took.append(cell)
        todo.extend(fresh(cell, seen))


def heap_on_several_lines(took):
    todo, seen = [START], set()
    while todo:
        cell = heapq.heappop(
            todo,
        )
        took.append(cell)
        for each in fresh(cell, seen):
            heapq.heappush(todo, each)


def heap_by_another_name(took):
    todo, seen = [START], set()
    while todo:
        took.append(smallest(todo))
        for each in fresh(took[-1], seen):
            heapq.heappush(todo, each)


def priority_queue(took):
    todo, seen = queue.PriorityQueue(), set()
    todo.put(START)
    while not todo.empty():
        took.append(todo.get())
        for each in fresh(took[-1], seen):
            todo.put(each)


def least_of_a_set(took):
    todo, seen = {START}, set()
    while todo:
        cell = min(todo)
        todo.remove(cell)
        took.append(cell)
        todo |= set(fresh(cell, seen))


def least_of_a_dict(took):
    todo, seen = {START: 0}, set()
    while todo:
        cell = max(todo)
        del todo[cell]
        took.append(cell)
        todo.update(dict.fromkeys(fresh(cell, seen)))


def oldest_of_an_ordered_dict(took):
    todo, seen = OrderedDict({START: 0}), set()
    while todo:
        cell, _ = todo.popitem(last=False)
        took.append(cell)
        todo.update(dict.fromkeys(fresh(cell, seen)))


def sorted_anew(took):
    todo, seen = [START], set()
    while todo:
        todo = sorted(todo, reverse=True)
        took.append(todo.pop(0))
        todo = todo + fresh(took[-1], seen)


def sorted_through_another_variable(took):
    todo, seen = [START], set()
    while todo:
        took.append(todo.pop())
        longer = todo + fresh(took[-1], seen)
        todo = sorted(longer)


def sliced(took):
    todo, seen = [START], set()
    while todo:
        took.append(todo[0])
        todo = todo[1:]
        todo += fresh(took[-1], seen)


def sliced_and_joined(took):
    todo, seen = [START], set()
    while todo:
        took.append(todo[0])
        todo = todo[1:] + fresh(took[-1], seen)


def unpacked(took):
    todo, seen = [START], set()
    while todo:
        cell, *todo = todo
        took.append(cell)
        todo.extend(fresh(cell, seen))


def filtered(took):
    todo, seen = [START], set()
    while todo:
        took.append(max(todo))
        todo = [each for each in todo if each != took[-1]]
        todo.extend(fresh(took[-1], seen))


def either_end(took, is_deep=False):
    todo, seen = deque([START]), set()
    while todo:
        took.append(todo.pop() if is_deep else todo.popleft())
        todo.extend(fresh(took[-1], seen))


def bound_method(took):
    todo, seen = deque([START]), set()
    take = todo.popleft
    while todo:
        took.append(take())
        todo.extend(fresh(took[-1], seen))


def walked_while_it_grows(took):
    todo, seen = [START], set()
    for cell in todo:
        took.append(cell)
        todo.extend(fresh(cell, seen))


def walked_with_a_loop_first(took):
    todo, seen = [START], set()
    for cell in todo:
        for each in fresh(cell, seen):
            todo.append(each)
        took.append(cell)


def walked_by_an_index(took):
    todo, seen, head = [START], set(), 0
    while head < len(todo):
        cell = todo[head]
        head += 1
        took.append(cell)
        todo.extend(fresh(cell, seen))


def in_a_generator(took):
    def cells():
        todo, seen = deque([START]), set()
        while todo:
            cell = todo.popleft()
            yield cell
            todo.extend(fresh(cell, seen))

    took.extend(cells())


class Heap:
    def __init__(self):
        self.items = []

    def push(self, item):
        self.items.append(item)
        self.items.sort()

    def pop(self):
        top = self.items[0]
        self.items[0] = self.items[-1]
        self.items.pop()
        self.items.sort()
        return top


class SwappingHeap(Heap):
    def pop(self):
        self.items[0], self.items[-1] = self.items[-1], self.items[0]
        top = self.items.pop()
        self.items.sort()
        return top


class Wrapper(Heap):
    def pop(self):
        return heapq.heappop(self.items)


class Stack(Heap):
    def pop(self):
        return self.items.pop()


class HeapFromOne(Heap):
    def __init__(self):
        self.items = [None]

    def push(self, item):
        self.items[1:] = sorted([*self.items[1:], item])

    def pop(self):
        top, last = self.items[1], self.items.pop()
        if self.items[1:]:
            self.items[1:] = sorted([last, *self.items[2:]])
        return top


class LazyHeap(Heap):
    def pop(self):
        while self.items:
            if (top := heapq.heappop(self.items)) is not None:
                return top
        raise KeyError


def with_a_class(took, kind):
    todo, seen = kind(), set()
    todo.push(START)
    while any(todo.items):
        took.append(todo.pop())
        for each in fresh(took[-1], seen):
            todo.push(each)


def own_heap(took):
    with_a_class(took, Heap)


def own_swapping_heap(took):
    with_a_class(took, SwappingHeap)


def wrapped_heap(took):
    with_a_class(took, Wrapper)


def own_heap_from_one(took):
    with_a_class(took, HeapFromOne)


def lazy_heap(took):
    with_a_class(took, LazyHeap)


def wrapped_stack(took):
    with_a_class(took, Stack)
