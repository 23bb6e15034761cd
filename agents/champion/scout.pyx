"""The planner for a game in which sprites move: each tick it searches one sample of the future."""

cimport cython
from libc.limits cimport INT_MAX
from libc.stdint cimport int64_t, uint64_t
from libc.string cimport memset

from collections import Counter

from tickscope.agents.champion.frontier cimport FRONTIERS, Frontiers
from tickscope.agents.champion.progress cimport ProgressHeuristic
from tickscope.agents.champion.scout_tree cimport SAFE_DEPTH, ScoutNode, ScoutTree
from tickscope.agents.champion.state_keys cimport STRIDE, exact_pose, is_under_way, rough_place, rough_pose
from tickscope.engine.agent_api cimport Choices, State, calls_made, choices_of, clone, draw

# The ways to spend calls: expanding from each frontier, and these two.
cdef enum:
    PROBE = FRONTIERS
    REPAIR
    STRATEGIES

cdef double[STRATEGIES] SHARES = [3, 2, 1, 3, 1]


@cython.final
cdef class Scout:
    """Each tick's search reuses the buffers of the last, but starts from nothing except the old plan."""

    cdef ScoutTree tree
    cdef Frontiers frontiers
    cdef double[STRATEGIES] spent  # In calls, divided by the strategy's share.
    cdef bytes old_plan
    cdef int old_end  # The last node of the old plan that lives, or -1 until it has been played.
    cdef int openings  # A bit for each action that a path may start with.
    cdef int horizon
    cdef uint64_t stream
    cdef int64_t last_call  # No path is played beyond it.

    def __cinit__(self):
        self.tree = ScoutTree()
        self.frontiers = Frontiers()

    def __reduce__(self):
        return Scout, ()

    def begin(
        self, State state not None, ProgressHeuristic heuristic not None, cell_bonus,
        *, openings, old_plan, int horizon, seed,
    ):
        """Start from `state`, with its luck. `cell_bonus` has the gain in reaching each cell."""
        self.tree.begin(state, heuristic, cell_bonus)
        self.frontiers.begin(state, heuristic)
        memset(self.spent, 0, sizeof(self.spent))
        self.openings = sum(1 << action for action in set(openings))
        self.old_plan = bytes(old_plan)
        self.old_end = -1
        self.horizon = horizon
        self.stream = seed
        self.frontiers.offer(0, self.tree.node(0), state, 0)

    def search(self, int calls, int calls_left=INT_MAX):
        """Go on for about this many calls, and never for more than are left."""
        if not self.size:
            raise RuntimeError("the scout has not begun")
        cdef State root = self.tree.root
        cdef int64_t end = calls_made(root) + min(calls, calls_left)
        self.last_call = calls_made(root) + calls_left
        cdef int64_t before
        cdef int strategy
        if self.old_end < 0:
            self.old_end = self.follow(0, clone(root), self.old_plan)
        for _ in range(calls):  # A strategy may have nothing to do, and so make no call.
            before = calls_made(root)
            if before >= end:
                break
            strategy = self.most_neglected()
            if strategy == PROBE:
                self.probe()
            elif strategy == REPAIR:
                self.repair()
            else:
                self.expand(strategy)
            self.spent[strategy] += max(4, calls_made(root) - before) / SHARES[strategy]

    @property
    def size(self):
        """The states that it has reached."""
        return self.tree.nodes.length

    @property
    def best_rating(self):
        return self.tree.node(self.tree.best).rating if self.size else 0

    @property
    def has_pushed(self):
        """Whether some path has moved a sprite that rests by itself."""
        return bool(self.frontiers.has_pushed)

    def best_paths(self):
        """For each opening that does not lose at once: the best path's actions, if it wins, its rating."""
        return [
            (self.tree.actions_to(end), bool(self.tree.node(end).won), self.tree.node(end).rating)
            for end in self.tree.best_after
            if end
        ]

    def reached(self):
        """How many of its states have the avatar in each cell, by the cell's number."""
        return Counter([self.tree.node(index).cell for index in range(self.size)])

    cdef int most_neglected(self) noexcept:
        cdef int neglected = 0
        cdef int strategy
        for strategy in range(1, STRATEGIES):
            if self.spent[strategy] < self.spent[neglected]:
                neglected = strategy
        return neglected

    cdef bint is_too_deep(self, int index) noexcept:
        """Whether its children would lie beyond the horizon, or be no sooner than a known win."""
        cdef ScoutNode* best = self.tree.node(self.tree.best)
        return self.tree.node(index).depth >= (best.depth - 1 if best.won else self.horizon)

    cdef bint has_calls(self, int calls) noexcept:
        return calls_made(self.tree.root) + calls <= self.last_call

    cdef bint can_go_on_from(self, int index) noexcept:
        """Whether there are calls for getting a node's state back, and for a step from it."""
        cdef int replayed = self.tree.node(index).calls - self.tree.node(self.tree.last_cached(index)).calls
        return self.has_calls(replayed + 1)

    cdef bint may_play(self, int index, int action) noexcept:
        return self.has_calls(1) and (index != 0 or self.openings & (1 << action))

    cdef expand(self, int frontier):
        cdef int parent = self.frontiers.pop(frontier)
        while parent > 0 and self.is_too_deep(parent) or parent >= 0 and self.tree.node(parent).expanded:
            parent = self.frontiers.pop(frontier)
        if parent < 0 or not self.can_go_on_from(parent):
            return
        self.tree.node(parent).expanded = True
        cdef State origin = self.tree.state_at(parent)
        cdef Choices choices = choices_of(origin)
        cdef int first = draw(&self.stream, choices.count)
        cdef int i, action
        for i in range(choices.count):
            action = choices.actions[(first + i) % choices.count]
            if self.may_play(parent, action):
                self.stride(parent, origin, action)

    cdef stride(self, int index, State origin, int action):
        """Repeat an action until the avatar is in another place, or plainly will not get there."""
        cdef State state = clone(origin)
        cdef uint64_t place = rough_place(origin)
        cdef uint64_t level_key = self.frontiers.level_key(origin)
        cdef uint64_t rough, exact
        cdef bint has_turned = False
        for _ in range(STRIDE):
            rough, exact = rough_pose(state), exact_pose(state)
            index = self.tree.extend(index, state, action)
            if self.tree.node(index).ended:
                return
            if not self.has_calls(1):
                break
            if is_under_way(state, action, rough, exact):
                continue
            if has_turned or rough_place(state) != place or rough_pose(state) == rough:
                break
            has_turned = True
            self.frontiers.offer(index, self.tree.node(index), state, level_key)
        if self.frontiers.offer(index, self.tree.node(index), state, level_key):
            self.tree.cache_state(index, state)

    cdef int follow(self, int index, State state, bytes actions) except -1:
        """Play actions from a node, whose state this is, and return the last node that lives."""
        cdef unsigned char action
        cdef uint64_t level_key
        cdef ScoutNode* node
        cdef int child
        for action in actions:
            if self.tree.node(index).depth >= self.horizon or not self.may_play(index, action):
                break
            level_key = self.frontiers.level_key(state)
            child = self.tree.extend(index, state, action)
            node = self.tree.node(child)
            if node.ended:
                break
            index = child
            # A copy costs more than a step, so most states on the way are left to be played again.
            if self.frontiers.offer(index, node, state, level_key) and node.depth % 8 == 0:
                self.tree.cache_state(index, clone(state))
        return index

    cdef probe(self):
        """Wander on from somewhere, or wait there. That finds timing, late effects and ways to survive."""
        cdef int index = self.probe_start()
        if self.tree.node(index).ended or self.is_too_deep(index) or not self.can_go_on_from(index):
            return
        cdef State state = clone(self.tree.state_at(index))
        if draw(&self.stream, 2 if index == self.tree.most_valuable else 8) == 0:
            self.follow(index, state, self.wander(state, draw(&self.stream, 4)) + bytes(SAFE_DEPTH))
        else:
            self.follow(index, state, self.wander(state, 4 + draw(&self.stream, 20)))

    cdef int probe_start(self) noexcept:
        """Anywhere on the best path, near its end, the most valuable node, or any pose reached."""
        cdef int best = self.tree.best
        cdef int depth = self.tree.node(best).depth
        cdef int kind = draw(&self.stream, 5)
        if kind == 0:
            return self.tree.ancestor(best, draw(&self.stream, depth + 1))
        if kind == 1:
            return self.tree.ancestor(best, max(0, depth - draw(&self.stream, 12)))
        if kind == 2:
            return self.tree.most_valuable
        return (<int*>self.frontiers.landmarks.at(draw(&self.stream, self.frontiers.landmarks.length)))[0]

    cdef bytes wander(self, State state, int length):
        """Random actions in runs, since a slow avatar or a long wait needs many alike."""
        cdef Choices choices = choices_of(state)
        cdef bytearray actions = bytearray(length)
        cdef int changes_in_twelve = 1 + draw(&self.stream, 8)
        cdef int action = choices.actions[draw(&self.stream, choices.count)]
        cdef int i
        for i in range(length):
            actions[i] = action
            if draw(&self.stream, 12) < changes_in_twelve:
                action = choices.actions[draw(&self.stream, choices.count)]
        return bytes(actions)

    cdef repair(self):
        """Wait a little before the place where the old plan now dies, and go on with it."""
        cdef int died_at = self.tree.node(self.old_end).depth
        if died_at + 1 >= min(len(self.old_plan), self.horizon) or self.tree.node(self.tree.best).won:
            return
        cdef int depth = max(0, died_at - draw(&self.stream, 6))
        cdef int wait = 1 + draw(&self.stream, 4)
        cdef int index = self.tree.ancestor(self.old_end, depth)
        if not self.can_go_on_from(index):
            return
        cdef bytes rest = bytes(wait) + self.old_plan[depth:]
        cdef int end = self.follow(index, clone(self.tree.state_at(index)), rest)
        if self.tree.node(end).depth > died_at + wait:
            self.old_plan = self.old_plan[:depth] + rest
            self.old_end = end
