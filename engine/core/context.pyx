"""What an agent's states share: a stream of randomness, a count of calls and a record of steps."""

from collections import Counter

cimport cython
from libc.limits cimport INT_MIN
from libc.stdint cimport uint64_t

from tickscope.engine.core.buffer cimport append, release
from tickscope.engine.core.geometry cimport Rect
from tickscope.engine.core.layout cimport ACTION_COUNT, ACTION_NIL, AT_RANDOM, LOST, PLAYING, World
from tickscope.engine.core.observation cimport floor_divide
from tickscope.engine.core.players cimport opponent, own_avatar, seated
from tickscope.engine.core.rng cimport uniform

from tickscope.engine.vocabulary import Action, Outcome

cdef enum:
    MAX_STEPS = 2000000


cdef tuple as_tuple(Luck luck):
    """As `State._set_luck` takes it."""
    return luck.generator, luck.side_generator, luck.reply


@cython.final
cdef class SimulationContext:
    """Sees every simulation of the states that come from `state.for_agent(context)`."""

    def __dealloc__(self):
        release(&self.steps)

    def begin(self, uint64_t seed, *, bint record=False):
        """Start a decision: reseed the stream, zero `calls` and forget the recorded steps."""
        self.stream = seed
        self.calls = self.surcharge = 0
        self.recording = record
        self.steps.length = 0
        self.decision += 1

    def suspend(self):
        """Let simulations go unnoticed, until `resume` is given what this returns."""
        progress = (self.stream, self.calls, self.surcharge, self.recording)
        self.stream = ~self.stream
        self.recording = False
        return progress

    def resume(self, progress):
        self.stream, self.calls, self.surcharge, self.recording = progress

    def __deepcopy__(self, memo):
        return self

    cdef int record(self, const World* world, int parent, Luck luck) noexcept:
        cdef const RecordedStep* steps = <RecordedStep*>self.steps.items
        cdef bint has_parent = 0 <= parent < self.steps.length
        cdef const Rect* avatar = &own_avatar(world).rect
        cdef RecordedStep step = RecordedStep(
            parent=parent,
            column=floor_divide(avatar.x + avatar.w // 2, world.level.block_size),
            row=floor_divide(avatar.y + avatar.h // 2, world.level.block_size),
            score=seated(world).score,
            action=seated(world).action,
            reply=world.players[opponent(world)].action,
            outcome=seated(world).outcome,
            can_be_replayed=parent == FROM_ROOT or (has_parent and steps[parent].can_be_replayed),
            generator_after=world.generator,
        )
        step.luck = luck
        return self.add(step)

    cdef int link_kept_state(self, uint64_t recent, int tick) noexcept:
        """Record the actions that lead from this decision's state to a kept one, and return the last."""
        cdef int step = FROM_ROOT
        cdef int back
        if not 0 <= tick - self.root_tick <= 64 // ACTION_BITS:
            return UNTRACED
        for back in reversed(range(tick - self.root_tick)):
            action = (recent >> (back * ACTION_BITS)) % (1 << ACTION_BITS)
            step = self.add(RecordedStep(
                step, INT_MIN, INT_MIN, 0, action, ACTION_NIL, PLAYING, False, Luck(0, 0, AT_RANDOM), 0
            ))
        return step

    cdef int add(self, RecordedStep step) noexcept:
        if self.steps.length >= MAX_STEPS or not append(&self.steps, &step, sizeof(RecordedStep)):
            return UNTRACED
        return self.steps.length - 1

    @property
    def step_count(self):
        return self.steps.length

    def heat(self, int width, int height, int step_count):
        """For each cell that the first steps reached: column, row, steps and losses there."""
        cdef const RecordedStep* steps = <RecordedStep*>self.steps.items
        cdef int[:, :, ::1] counts = memoryview(bytearray(width * height * 8)).cast("i", (height, width, 2))
        cdef int i, column, row
        for i in range(min(step_count, self.steps.length)):
            if 0 <= steps[i].column < width and 0 <= steps[i].row < height:
                counts[steps[i].row, steps[i].column, 0] += 1
                counts[steps[i].row, steps[i].column, 1] += steps[i].outcome == LOST
        return [
            (column, row, counts[row, column, 0], counts[row, column, 1])
            for row in range(height)
            for column in range(width)
            if counts[row, column, 0]
        ]

    def simulation_ends(self):
        """The step count at the end of each simulation: a run of steps of one state."""
        cdef const RecordedStep* steps = <RecordedStep*>self.steps.items
        cdef int count = self.steps.length
        cdef int i
        return [i for i in range(1, count + 1) if i == count or steps[i].parent != i - 1]

    def recorded_steps(self, int limit):
        """Of the first steps: the parent, action, cell, score, outcome, and whether it had fresh luck."""
        cdef const RecordedStep* steps = <RecordedStep*>self.steps.items
        cdef const RecordedStep* step
        cdef int i
        actions, outcomes = tuple(Action), (None, Outcome.WIN, Outcome.LOSS)
        listed = []
        for i in range(min(limit, self.steps.length)):
            step = &steps[i]
            cell = None if step.column == INT_MIN else (step.column, step.row)
            is_fresh = step.parent < 0 or steps[step.parent].generator_after != step.luck.generator
            action, outcome = actions[step.action], outcomes[step.outcome]
            listed.append((step.parent, action, cell, step.score, outcome, is_fresh))
        return listed

    def recorded_luck(self, int limit):
        """The luck that each of the first steps had, or None if it cannot be played again."""
        cdef const RecordedStep* steps = <RecordedStep*>self.steps.items
        cdef int i
        return [
            as_tuple(steps[i].luck) if steps[i].can_be_replayed else None
            for i in range(min(limit, self.steps.length))
        ]

    def trail(self, int step):
        """The action, cell and outcome of each step on the way to a recorded one. A cell may be unknown."""
        cdef const RecordedStep* steps = <RecordedStep*>self.steps.items
        trail = []
        while 0 <= step < self.steps.length:
            cell = None if steps[step].column == INT_MIN else (steps[step].column, steps[step].row)
            trail.append((steps[step].action, cell, steps[step].outcome))
            step = steps[step].parent
        return trail[::-1]

    def luck_on_the_way(self, int step):
        """Each time that the way to a recorded step got fresh luck: after how many steps, and what luck."""
        cdef const RecordedStep* steps = <RecordedStep*>self.steps.items
        cdef int parent
        cdef int back = 0
        draws = []
        while 0 <= step < self.steps.length:
            back += 1
            parent = steps[step].parent
            is_fresh = parent < 0 or steps[parent].generator_after != steps[step].luck.generator
            if is_fresh or steps[parent].luck.reply != steps[step].luck.reply:
                draws.append((back, as_tuple(steps[step].luck)))
            step = parent
        return [(back - before, *luck) for before, luck in reversed(draws)]

    def first_moves(self, int step_count):
        """How often the first steps played each action and reply from the decision's state."""
        cdef const RecordedStep* steps = <RecordedStep*>self.steps.items
        cdef int i
        actions, counts = tuple(Action), Counter()
        for i in range(min(step_count, self.steps.length)):
            if steps[i].parent == FROM_ROOT and steps[i].can_be_replayed:
                counts[actions[steps[i].action], actions[steps[i].reply]] += 1
        return counts


@cython.final
cdef class RolloutPolicy:
    """How likely each action is in a rollout, given the one before.

    `weights[previous][action]` is relative. Pairs that it leaves out, and first actions, weigh 1.
    """

    def __cinit__(self, weights):
        cdef int previous, action
        for previous in range(ACTION_COUNT + 1):
            row = weights.get(Action(previous), {}) if previous < ACTION_COUNT else {}
            for action in range(ACTION_COUNT):
                weight = row.get(Action(action), 1)
                if not 0 <= weight < float("inf"):
                    raise ValueError(f"a weight must be finite and not negative, not {weight}")
                self.weights[previous][action] = weight

    def __deepcopy__(self, memo):
        return self

    def __reduce__(self):
        weights = {
            previous: {action: self.weights[<int>previous][<int>action] for action in Action}
            for previous in Action
        }
        return RolloutPolicy, (weights,)

    cdef int choose(self, uint64_t* stream, int previous, const int* actions, int count) noexcept:
        cdef double total = 0
        cdef int i
        for i in range(count):
            total += self.weights[previous][actions[i]]
        cdef double draw = uniform(stream) * total
        for i in range(count - 1):
            draw -= self.weights[previous][actions[i]]
            if draw < 0:
                return actions[i]
        return actions[count - 1]
