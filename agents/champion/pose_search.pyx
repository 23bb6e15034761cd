"""One expansion of the solver: walk everywhere in a scene, and find each way to change it."""

cimport cython
from libc.stdint cimport int64_t, uint64_t

from collections import deque

from tickscope.agents.champion.containers cimport HashTable, StructArray
from tickscope.agents.champion.scene_keys cimport SceneKeys
from tickscope.agents.champion.state_keys cimport STRIDE, exact_pose, is_under_way, rough_pose
from tickscope.engine.agent_api cimport (
    NIL, Choices, State, advance, calls_made, choices_of, clone, count_of, is_alive, is_won,
)

cdef enum:
    MAX_SETTLING = 48
    LINGERING = 8  # How long something new, such as a sword, may stay without a sign before it goes.


cdef struct PoseStep:
    int parent
    int action
    int repeats


@cython.final
@cython.auto_pickle(True)
cdef class PoseSearch:
    """A breadth-first search over the avatar's poses. It is done when `frontier` is empty."""

    def __init__(self, SceneKeys keys not None):
        self.keys = keys
        self.steps = StructArray(sizeof(PoseStep))
        self.poses = HashTable(9)
        self.frontier = deque()

    cdef begin(self, State state):
        self.steps.length = 0
        self.taken = self.next_choice = 0
        self.poses.clear()
        self.frontier.clear()
        self.scene = self.keys.scene(state)
        self.visit(state, 0, NIL, 0)

    cdef bint has_room(self, int64_t last_call) except -1:
        """Whether there are calls for one more action, and for a short wait after it."""
        return calls_made(<State>self.frontier[0]) + STRIDE + LINGERING < last_call

    cdef list expand(self, int64_t last_call):
        """Try each action from the next pose. For each win or new scene: route, state, whether at rest.

        If the calls run out, the next expansion goes on with the other actions.
        """
        cdef State origin = self.frontier[0]
        cdef Choices choices = choices_of(origin)
        cdef int step = self.taken
        cdef State state
        cdef int action, repeats
        found = []
        while self.next_choice < choices.count:
            if not self.has_room(last_call):
                return found
            state = clone(origin)
            action = choices.actions[self.next_choice]
            self.next_choice += 1
            repeats = self.stride(state, action)
            if is_won(state):
                found = [(self.route(step, action, repeats), state, True)]
                break
            if not is_alive(state):
                continue
            if self.is_unchanged:
                self.visit(state, step, action, repeats)
            else:
                found += self.outcomes(origin, state, self.route(step, action, repeats), last_call)
        self.frontier.popleft()
        self.taken += 1
        self.next_choice = 1  # Not NIL: waiting can matter only right after a change.
        return found

    cdef int stride(self, State state, int action) except -1:
        """Repeat an action until it leads to another pose or scene, and return how often."""
        cdef uint64_t rough = rough_pose(state)
        cdef uint64_t exact
        cdef int repeats = 0
        while True:
            exact = exact_pose(state)
            advance(state, action)
            repeats += 1
            self.is_unchanged = self.keys.scene(state) == self.scene
            if repeats == STRIDE or not (self.is_unchanged and is_alive(state)):
                return repeats
            if not is_under_way(state, action, rough, exact):
                return repeats

    cdef visit(self, State state, int parent, int action, int repeats):
        cdef double* visits = self.poses.entry(rough_pose(state), 0)
        visits[0] += 1
        if visits[0] == 1:
            (<PoseStep*>self.steps.add())[0] = PoseStep(parent, action, repeats)
            self.frontier.append(state)

    cdef bytes route(self, int step, int action, int repeats):
        cdef PoseStep last = PoseStep(step, action, repeats)
        cdef bytearray actions = bytearray()
        while last.repeats:
            for _ in range(last.repeats):
                actions.append(last.action)
            last = (<PoseStep*>self.steps.at(last.parent))[0]
        actions.reverse()
        return bytes(actions)

    cdef list outcomes(self, State origin, State changed, bytes route, int64_t last_call):
        """A change that sets things moving gives two states: as it is, and once they have come to rest."""
        cdef State later = clone(changed)
        cdef int patience = LINGERING if self.has_additions(origin, changed) else 1
        cdef uint64_t latest = self.keys.position(later)
        cdef uint64_t key
        cdef int waited = 0
        cdef int settled_after = 0
        while waited - settled_after < patience:
            advance(later, NIL)
            waited += 1
            if is_won(later):
                return [(route + bytes(waited), later, True)]
            if not is_alive(later):
                return [(route, changed, False)]
            if waited == MAX_SETTLING or calls_made(later) >= last_call:
                return [(route + bytes(waited), later, False), (route, changed, False)]
            key = self.keys.position(later)
            if key != latest:
                latest = key
                settled_after = waited
                if self.keys.scene(later) == self.scene:
                    break
        if not settled_after:
            return [(route, changed, True)]
        if self.keys.scene(later) == self.scene and exact_pose(later) == exact_pose(origin):
            return []  # A shot that hit nothing.
        return [(route + bytes(waited), later, True), (route, changed, False)]

    cdef bint has_additions(self, State before, State after) noexcept:
        cdef int i
        for i in range(self.keys.types.length):
            if count_of(after, self.keys.type_at(i)) > count_of(before, self.keys.type_at(i)):
                return True
        return False
