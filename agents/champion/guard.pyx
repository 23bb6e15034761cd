"""The risk of each action, from many samples of the near future."""

cimport cython
from libc.limits cimport INT_MAX
from libc.math cimport fabs
from libc.stdint cimport int64_t, uint64_t

from tickscope.agents.champion.containers cimport HashTable, PriorityQueue, StructArray
from tickscope.agents.champion.state_keys cimport exact_pose, mix
from tickscope.engine.agent_api cimport (
    ACTIONS, Choices, State, advance, avatar_of, calls_made, choices_of, clone, collided, draw, is_alive,
    is_won,
)

cdef enum:
    DEPTH = 10  # An escape is this many ticks long.
    DRAWS = 4  # It is played in so many random samples of the future at once.
    STEPS_A_TICK = 4  # The search for one gives up after this many steps for each of its ticks.
    GLANCES = 6  # Samples of the action alone, for each that goes on to look for an escape.

cdef double HARM_DISCOUNT = 0.8  # Harm is multiplied by this for each tick that there is to react.
cdef double UNFINISHED = 2  # In place of a harm, when the calls ran out first.
cdef double INJURY = 0.5  # For losing all one's health but a sliver.


cdef struct Mean:
    double total
    int count

# A step of an escape that is still to be tried.
cdef struct Attempt:
    int source  # In `Guard.futures`.
    int action
    int depth
    double harm  # Before it.


@cython.final
cdef class Guard:
    """An action's risk is the harm that it does at once, plus that on the best escape after it."""

    cdef State root
    cdef uint64_t stream
    cdef int depth
    cdef int glance_count
    cdef Mean[ACTIONS] at_once
    cdef Mean[ACTIONS] later
    cdef readonly bint is_unsure  # Two samples of one action have differed.
    cdef list futures  # For each step of an escape that has been tried, the draws that lived.
    cdef StructArray attempts
    cdef dict hints
    cdef bytes hint  # For the escape that is being looked for.
    cdef PriorityQueue queue
    cdef HashTable reached

    def __init__(self, State state not None, uint64_t seed, int slowness=1):
        """In a game that is slow to simulate, `slowness` divides the work of a sample."""
        self.depth = max(2, DEPTH // max(1, slowness))
        self.glance_count = max(1, GLANCES // max(1, slowness))
        self.root = state
        self.stream = seed
        self.attempts = StructArray(sizeof(Attempt))
        self.hints = {}
        self.queue = PriorityQueue()
        self.reached = HashTable(6)

    def suggest(self, bytes plan not None):
        """Try the rest of this plan first as the escape after its opening. A narrow one is hard to find."""
        if plan:
            self.hints[plan[0]] = plan[1:]

    def glances(self, action):
        return self.at_once[checked(action)].count

    def samples(self, action):
        return self.later[checked(action)].count

    def harm_at_once(self, action):
        return mean(self.at_once[checked(action)])

    def harm_later(self, action):
        return mean(self.later[checked(action)])

    def risk(self, action):
        """From 0 to 1. What has not been sampled counts as harmless."""
        cdef double at_once = mean(self.at_once[checked(action)])
        return at_once + (1 - at_once) * mean(self.later[checked(action)])

    cpdef State glance(self, action, int calls_left=INT_MAX):
        """Play the action a few times. Return a future in which the avatar lives, if there is one."""
        cdef State survivor = None
        cdef State future
        cdef int64_t last_call = calls_made(self.root) + calls_left
        for _ in range(self.glance_count):
            if calls_made(self.root) >= last_call:
                break
            future = self.root.copy()
            self.note(&self.at_once[checked(action)], harm_of(future, action))
            if is_alive(future):
                survivor = future
        return survivor

    def sample(self, action, int calls_left=INT_MAX):
        """Glance at the action, and look for an escape. If the calls run out first, return False."""
        if calls_left < self.glance_count:
            return False
        cdef int64_t last_call = calls_made(self.root) + calls_left
        cdef State survivor = self.glance(action, calls_left)
        self.hint = self.hints.get(action, b"")
        cdef Mean* later = &self.later[checked(action)]
        cdef double harm = mean(later[0]) if survivor is None else self.least_harm(survivor, last_call)
        if harm == UNFINISHED:
            return False
        self.note(later, harm)
        return True

    cdef void note(self, Mean* so_far, double harm) noexcept:
        self.is_unsure |= so_far.count > 0 and fabs(harm - mean(so_far[0])) > 1e-9
        so_far.total += harm
        so_far.count += 1

    cdef double least_harm(self, State state, int64_t last_call) except -1:
        """A uniform-cost search for one escape route that survives several random samples of the future.

        Each sample keeps its generator. With a new one at each step, the search would just pick lucky ones.
        """
        self.futures = []
        self.attempts.length = 0
        self.queue.clear()
        self.reached.clear()
        self.branch([state.copy() for _ in range(DRAWS)], 0, 0)
        cdef Attempt attempt = Attempt(0, 0, 0, 0)
        cdef State future
        cdef double harm
        cdef double certain = 1  # The least harm of a way on which all the draws ended.
        cdef int index
        for _ in range(STEPS_A_TICK * self.depth):
            index = self.queue.pop()
            if index < 0:
                return certain
            attempt = (<Attempt*>self.attempts.at(index))[0]
            if attempt.depth == self.depth or attempt.harm >= certain:
                return min(certain, attempt.harm)
            if calls_made(state) + DRAWS > last_call:
                return UNFINISHED
            harm = attempt.harm
            survivors = []
            for future in self.futures[attempt.source]:
                future = clone(future)
                harm += harm_of(future, attempt.action) * discount(attempt.depth + 1) / DRAWS
                if is_alive(future):
                    survivors.append(future)
            if not survivors:
                certain = min(certain, harm)
            elif self.is_new(survivors[0], attempt.depth, harm):
                self.branch(survivors, attempt.depth + 1, harm)
        return min(certain, attempt.harm + discount(self.depth) / DRAWS)

    cdef bint is_new(self, State state, int depth, double harm) except -1:
        cdef double* least = self.reached.entry(mix(exact_pose(state), depth), 2)
        if harm >= least[0]:
            return False
        least[0] = harm
        return True

    cdef branch(self, list futures, int depth, double harm):
        cdef Choices choices = choices_of(futures[0])
        cdef int first = draw(&self.stream, choices.count)
        cdef int i, action
        for i in range(choices.count):
            if depth < len(self.hint) and choices.actions[i] == self.hint[depth]:
                first = i
        for i in range(choices.count):
            action = choices.actions[(first + i) % choices.count]
            self.queue.push(self.attempts.length, harm - 1e-4 * depth)  # Among equals, go deeper.
            (<Attempt*>self.attempts.add())[0] = Attempt(len(self.futures), action, depth, harm)
        self.futures.append(futures)


cdef inline int checked(int action) except -1:
    if not 0 <= action < ACTIONS:
        raise ValueError(f"{action} is not an Action")
    return action


cdef inline double discount(int ticks) noexcept:
    """Not by `pow`, whose last bit differs between systems."""
    cdef double factor = 1
    for _ in range(ticks):
        factor *= HARM_DISCOUNT
    return factor


cdef inline double mean(Mean samples) noexcept:
    return samples.total / samples.count if samples.count else 0


cdef double harm_of(State state, int action) except -1:
    """Play an action: 1 if that loses, and less for a wound. Health that merely runs down is no wound."""
    cdef int health = avatar_of(state).health
    advance(state, action)
    if not is_alive(state):
        return not is_won(state)
    if health > 0 and collided(state):
        return INJURY * min(health, max(0, health - avatar_of(state).health)) / health
    return 0
