"""A position of a game, and the forward model's operations on it."""

import os
import struct
from weakref import WeakValueDictionary

cimport cython
from libc.stdint cimport int64_t, uint64_t

from tickscope.engine.core.buffer cimport Buffer, release
from tickscope.engine.core.compiled_level cimport CompiledLevel
from tickscope.engine.core.context cimport (
    ACTION_BITS, FROM_ROOT, UNTRACED, Luck, RecordedStep, RolloutPolicy, SimulationContext,
)
from tickscope.engine.core.fingerprint cimport fingerprint_of
from tickscope.engine.core.layout cimport (
    ACTION_COUNT, AT_RANDOM, DISABLED, MAX_SPRITES, MAX_TIMERS, MAX_WORK, OUT_OF_MEMORY, TOO_MANY_SPRITES,
    TOO_MANY_TIMERS, TOO_MUCH_WORK, Execution, Slot, Sprite, TypeParameters, World, sprite_at,
)
from tickscope.engine.core.observation cimport observe, observe_cell, observe_events, observe_type
from tickscope.engine.core.packing cimport pack_world, unpack_world
from tickscope.engine.core.players cimport (
    avatar_of_player, end_game, is_hidden, is_over, opponent, own_avatar, seated,
)
from tickscope.engine.core.position_key cimport Digest, digest_of_position, digest_of_sprites
from tickscope.engine.core.rng cimport java_seed, split_mix, uniform
from tickscope.engine.core.tick cimport run_tick
from tickscope.engine.core.world cimport block_bytes, copy_world, free_world

from tickscope.display import to_html
from tickscope.engine import pickling, tick_results
from tickscope.engine.errors import LimitError, unknown
from tickscope.engine.tick_results import RolloutStep
from tickscope.engine.vocabulary import Action, Category, Outcome

cdef tuple ACTIONS = tuple(Action)
cdef frozenset CATEGORIES = frozenset(category.value for category in Category)
cdef tuple OUTCOMES = (None, Outcome.WIN, Outcome.LOSS)
cdef int GAVE_UP = -2  # As a world's `ending`.
cdef int DIGEST_WORK = 4  # A sprite in a fingerprint takes as long as so many in a tick.
cdef int64_t work_done = 0
cdef dict ERRORS = {
    TOO_MANY_SPRITES: (
        f"has more than the limit of {MAX_SPRITES:,} sprites. Does something spawn without end?"
    ),
    TOO_MANY_TIMERS: f"has more than the limit of {MAX_TIMERS:,} timers.",
    TOO_MUCH_WORK: (
        f"compares sprites more than the limit of {MAX_WORK:,} times. Does something spawn without end?"
    ),
    OUT_OF_MEMORY: "has run out of memory.",
}

cdef str USE_KEY = (
    "A State changes as it advances, so it cannot be compared with another, put in a set or used as a key. "
    "Use state.key() to tell positions apart, as in `if state.key() not in seen`, "
    "or `is` for the same object."
)

# The scenery of the level that was last asked for a key. A search asks for many, and walls are many.
cdef CompiledLevel keyed_level = None
cdef int keyed_seat = 0
cdef Digest keyed_scenery

# What a pickle holds before the world: the context's token and stream, then `recent`, `step`, `decision`.
cdef object HEAD = struct.Struct("16sQQii")
cdef bytes NO_TOKEN = bytes(16)  # For a state that is not an agent's.
cdef object agent_contexts = WeakValueDictionary()  # By process id, since a fork inherits it, and token.


cdef State new_state(CompiledLevel compiled, const World* world, SimulationContext context):
    cdef State state = State.__new__(State, compiled)
    state.context = context
    if not copy_world(&state.world, world):
        raise MemoryError
    return state


def start(CompiledLevel compiled not None, uint64_t seed):
    """The first state of a level."""
    cdef SimulationContext context = SimulationContext()
    context.stream = seed
    cdef State state = new_state(compiled, &compiled.start, context)
    state.world.generator = java_seed(seed)
    state.world.side_generator = java_seed(split_mix(&context.stream))
    return state


def tables_of(State state not None):
    return state.compiled.tables


def unpickle(bytes texts not None, bytes stored not None):
    """An agent's state stays an agent's. In the process that pickled it, its simulations still count."""
    cdef CompiledLevel compiled = pickling.level_from(texts)
    cdef State state = State.__new__(State, compiled)
    memory = pickling.checked(stored, texts, pack_world(&compiled.start))
    unpack_world(&state.world, &compiled.start, memory[HEAD.size:])
    token, stream, state.recent, step, decision = HEAD.unpack_from(memory)
    state.context = agent_contexts.get((os.getpid(), token))
    if state.context is None:
        state.context = SimulationContext()
        state.context.stream = stream
        state.context.for_agent = token != NO_TOKEN
    else:
        state.step = step
        state.decision = decision
    return state


cdef bytes token_of(SimulationContext context):
    if not context.for_agent:
        return NO_TOKEN
    context.token = context.token or os.urandom(len(NO_TOKEN))
    agent_contexts[os.getpid(), context.token] = context
    return context.token


@cython.final
@cython.no_gc
@cython.freelist(16)
cdef class State:
    """A position of a game. Get one from `game.start`, or as the argument of an agent's `act`.

    In a game for two it is seen from one player's `seat`, whose score, avatar and actions it gives.
    """

    def __cinit__(self, CompiledLevel compiled not None):
        self.compiled = compiled
        self.step = UNTRACED

    def __init__(self, *arguments):
        raise TypeError("get a state from game.start()")

    def __dealloc__(self):
        free_world(&self.world)

    # Copying

    cdef State copy_with(self, SimulationContext context):
        cdef State twin = new_state(self.compiled, &self.world, context)
        context.surcharge += context.copy_charge
        twin.step = self.step
        twin.recent = self.recent
        twin.decision = self.decision
        return twin

    cpdef State copy(self):
        """The same position with fresh randomness, as search needs. The original's game is not disturbed."""
        cdef State twin = self.copy_with(self.context)
        twin.world.generator = java_seed(split_mix(&self.context.stream))
        twin.world.side_generator = java_seed(split_mix(&self.context.stream))
        return twin

    def clone(self):
        """Exactly the same state: given the same actions, it meets the same luck."""
        if self.context.for_agent:  # All its simulations count, and draw on the decision's one stream.
            return self.copy_with(self.context)
        cdef SimulationContext context = SimulationContext()
        context.stream = self.context.stream
        return self.copy_with(context)

    def __copy__(self):
        return self.clone()

    def __deepcopy__(self, memo):
        return self.clone()

    def __sizeof__(self):
        return sizeof(World) + block_bytes(self.world.level, self.world.capacity)

    def __reduce__(self):
        rules = self.compiled.tables.description.source
        texts = pickling.pack_texts(rules, self.compiled.level.source, self.max_ticks)
        head = HEAD.pack(token_of(self.context), self.context.stream, self.recent, self.step, self.decision)
        memory = head + pack_world(&self.world)
        return unpickle, (texts, pickling.with_digest(memory, texts, pack_world(&self.compiled.start)))

    def for_agent(self, SimulationContext context not None):
        """A copy to hand to an agent. It knows nothing of this game's luck, and `context` sees its steps."""
        self.refuse_to_agents("for_agent")
        context.for_agent = True
        context.root_tick = self.world.tick
        cdef State root = self.copy_with(context).copy()
        root.world.reply = AT_RANDOM
        root.step = FROM_ROOT
        root.decision = context.decision
        return root

    def for_seat(self, int seat):
        """A clone that is seen from that player's side."""
        self.refuse_to_agents("for_seat")
        check_player(self, seat)
        cdef State twin = self.clone()
        twin.world.seat = seat
        twin.world.reply = AT_RANDOM
        return twin

    def _set_luck(self, uint64_t generator, uint64_t side_generator, int reply=AT_RANDOM):
        """Take the luck that a recorded simulation had, to play it again."""
        self.refuse_to_agents("_set_luck")
        self.world.generator = generator
        self.world.side_generator = side_generator
        self.world.reply = reply if 0 <= reply < ACTION_COUNT else AT_RANDOM

    def _origin(self, SimulationContext context not None):
        """Its path from the state of the context's decision, and its latest step there. Each may be None."""
        if self.context is not context or self.decision != context.decision:
            return None, None
        if self.step == FROM_ROOT and self.world.tick == context.root_tick:
            return (), None
        if not 0 <= self.step < context.steps.length:
            return None, None
        cdef const RecordedStep* steps = <RecordedStep*>context.steps.items
        if not steps[self.step].can_be_replayed:
            return None, self.step
        cdef int step = self.step
        path = []
        while step >= 0:
            path.append(ACTIONS[steps[step].action])
            step = steps[step].parent
        return tuple(reversed(path)), self.step

    # Advancing

    cdef int run(self, int action) except -1:
        if not self.run_within(action, MAX_WORK):
            raise LimitError(f"In tick {max(0, self.world.tick - 1)} the game {ERRORS[self.world.error]}")
        return 0

    cdef bint run_within(self, int action, int work_limit) noexcept:
        """Play a tick. If it meets a limit, return False: the state can then go no further."""
        global work_done
        cdef Luck luck = Luck(self.world.generator, self.world.side_generator, self.world.reply)
        if not self.world.error:
            run_tick(&self.world, action, work_limit)
            work_done += self.world.used + self.world.scratch.work + self.world.scratch.path_work
        if self.world.error:
            return False
        self.context.calls += 1
        if self.context.recording:
            if self.decision != self.context.decision:  # The agent has kept it from an earlier tick.
                self.step = self.context.link_kept_state(self.recent, self.world.tick - 1)
                self.decision = self.context.decision
            self.step = self.context.record(&self.world, self.step, luck)
        self.recent = self.recent << ACTION_BITS | seated(&self.world).action
        return True

    def advance(self, int action):
        """Play one tick. An action that the avatar lacks counts as NIL. After the end nothing changes.

        An opponent moves at random, unless `assume_opponent` has said otherwise.
        """
        check_action(action)
        if not is_over(&self.world):
            self.run(action)

    def advance_all(self, actions):
        """Play one tick, with an action for each player."""
        cdef int assumed = self.world.reply
        cdef int action = take_reply(self, actions)
        try:
            if not is_over(&self.world):
                self.run(action)
        finally:
            self.world.reply = assumed

    def assume_opponent(self, action):
        """From now on the opponent plays this action, here and in copies. None has it move at random."""
        if action is not None:
            check_action(action)
        self.world.reply = AT_RANDOM if action is None else action

    def follow(self, actions):
        """Advance by each action in turn until the game ends, and return how many were played."""
        cdef int played = 0
        cdef int action
        for action in actions:
            check_action(action)
            if is_over(&self.world):
                break
            self.run(action)
            played += 1
        return played

    def route(self, actions):
        """Like `follow`, but return where the avatar is after each action, in cells and their fractions."""
        cdef double block = self.compiled.data.block_size
        cdef const Sprite* avatar
        places = []
        for action in actions:
            if is_over(&self.world):
                break
            self.advance(action)
            avatar = own_avatar(&self.world)
            places.append((avatar.rect.x / block, avatar.rect.y / block))
        return places

    def rollout(self, int depth, RolloutPolicy policy=None, list steps=None):
        """Play up to `depth` random actions, and return how many were played.

        They are uniform unless a `policy` weights them. A list of `steps` gets a `RolloutStep` for each.
        """
        cdef const TypeParameters* avatar
        cdef int action = ACTION_COUNT
        cdef int played = 0
        while played < depth and not is_over(&self.world):
            avatar = &own_avatar(&self.world).type.params
            if policy is None:
                action = avatar.actions[<int>(uniform(&self.context.stream) * avatar.action_count)]
            else:
                action = policy.choose(&self.context.stream, action, avatar.actions, avatar.action_count)
            self.run(action)
            played += 1
            if steps is not None:
                step = RolloutStep(ACTIONS[action], self.events, self.reward, self.outcome, self.avatar)
                steps.append(step)
        return played

    def trace(self, int action):
        """Advance, and return every execution of a rule in that tick."""
        return logged(self, self.advance, action)

    def trace_all(self, actions):
        """Likewise, with an action for each player."""
        return logged(self, self.advance_all, actions)

    def forfeit(self, players):
        """End the game, whatever its terminations have said, as a loss for these players.

        Any other wins, unless the players of this game can only win together.
        """
        self.refuse_to_agents("forfeit")
        cdef int winners = 0 if self.compiled.tables.description.is_cooperative else -1
        for player in players:
            check_player(self, player)
            winners &= ~(1 << <int>player)
        end_game(&self.world, winners)
        self.world.ending = GAVE_UP

    # Observing

    @property
    def tick(self):
        """The number of actions played so far."""
        return self.world.tick

    @property
    def max_ticks(self):
        """GVGAI's MAX_TIMESTEPS: the game is lost unless the action of this tick, at the latest, ends it."""
        return self.compiled.data.last_tick

    @property
    def score(self):
        return seated(&self.world).score

    @property
    def reward(self):
        """How much the last tick changed the score."""
        return seated(&self.world).score - seated(&self.world).previous_score

    @property
    def outcome(self):
        """None while the game goes on."""
        return OUTCOMES[seated(&self.world).outcome]

    @property
    def ending(self):
        """The number of the termination that ended the game, if one did."""
        self.refuse_to_agents("ending")
        return None if self.world.ending < 0 else self.world.ending

    @property
    def gave_up(self):
        """Whether the game ended because a player gave up."""
        return self.world.ending == GAVE_UP

    @property
    def actions(self):
        """The avatar's actions. NIL is always allowed too."""
        return self.compiled.action_lists[own_avatar(&self.world).itype]

    @property
    def last_action(self):
        return ACTIONS[seated(&self.world).action]

    @property
    def seat(self):
        """The player whose state this is: 0, or in a game for two 0 or 1."""
        return self.world.seat

    @property
    def players(self):
        """How many there are."""
        return self.compiled.data.player_count

    @property
    def scores(self):
        return tuple([self.world.players[i].score for i in range(self.compiled.data.player_count)])

    @property
    def outcomes(self):
        count = self.compiled.data.player_count
        return tuple([OUTCOMES[self.world.players[i].outcome] for i in range(count)])

    @property
    def last_actions(self):
        count = self.compiled.data.player_count
        return tuple([ACTIONS[self.world.players[i].action] for i in range(count)])

    @property
    def avatars(self):
        """By player. An agent gets them even if they are hidden or dead."""
        count = self.compiled.data.player_count
        return tuple([observe(self.compiled, avatar_of_player(&self.world, i)) for i in range(count)])

    def actions_of(self, int player):
        check_player(self, player)
        return self.compiled.action_lists[avatar_of_player(&self.world, player).itype]

    @property
    def width(self):
        """The level's columns."""
        return self.compiled.data.screen.w // self.compiled.data.block_size

    @property
    def height(self):
        """The level's rows."""
        return self.compiled.data.screen.h // self.compiled.data.block_size

    @property
    def block_size(self):
        """Pixels a cell."""
        return self.compiled.data.block_size

    @property
    def avatar(self):
        """The player's sprite; after its death, as it last was."""
        return observe(self.compiled, own_avatar(&self.world))

    @property
    def events(self):
        """The last tick's collisions of the avatar and of what it made, one for each two types."""
        return observe_events(self.compiled, &self.world)

    def sprites(self, *, itype=None, category=None, bint hidden=False):
        """The living sprites, by type and then by age. `hidden` adds those that agents may not see."""
        if hidden:
            self.refuse_to_agents("sprites(hidden=True)")
        if itype is not None:
            itype = number_of(self, itype)
        if category is not None and category not in CATEGORIES:
            raise ValueError(unknown("category", str(category), CATEGORIES))
        cdef int each
        found = []
        for each in range(self.compiled.data.type_count):
            is_visible = hidden or not is_hidden(&self.world, each)
            if is_visible and (itype is None or each == itype):
                found += observe_type(self.compiled, &self.world, each)
        return found if category is None else [sprite for sprite in found if sprite.category == category]

    def at(self, int column, int row):
        """The sprites in a cell, with those that are part of the way into it."""
        return observe_cell(self.compiled, &self.world, column, row)

    def count(self, itype):
        """The number of living sprites of exactly one type."""
        cdef int number = number_of(self, itype)
        cdef const World* layer = layer_of(self, number)
        return 0 if layer == NULL else layer.by_type[number].count - layer.by_type[number].disabled

    def nearest(self, itype):
        """The sprite of exactly one type with the least Manhattan distance to the avatar, or None."""
        cdef int number = number_of(self, itype)
        cdef const World* layer = layer_of(self, number)
        cdef const Sprite* avatar = own_avatar(&self.world)
        cdef const Sprite* nearest = NULL
        cdef const Sprite* sprite
        cdef Slot slot = 0 if layer == NULL else layer.by_type[number].first
        while slot:
            sprite = sprite_at(layer, slot)
            slot = sprite.next
            if sprite != avatar and not sprite.flags & DISABLED:
                if nearest == NULL or manhattan(avatar, sprite) < manhattan(avatar, nearest):
                    nearest = sprite
        return None if nearest == NULL else observe(self.compiled, nearest)

    def key(self):
        """A number that is the same for two states that look the same, whatever the tick, score and luck."""
        global keyed_level, keyed_seat, keyed_scenery
        if keyed_level is not self.compiled or keyed_seat != self.world.seat:
            keyed_level, keyed_seat = self.compiled, self.world.seat
            keyed_scenery = digest_of_sprites(&self.world, True)
        cdef Digest digest = digest_of_position(&self.world, keyed_scenery)
        return <object>digest.high << 64 | <object>digest.low

    def __eq__(self, other):
        if isinstance(other, State):
            raise TypeError(USE_KEY)
        return NotImplemented

    def __hash__(self):
        raise TypeError(USE_KEY)

    def fingerprint(self, *, bint timeless=False, bint facing=True):
        """A number that is the same for two states with the same future, hidden parts included.

        A `timeless` one leaves out the tick, the luck and the score. Without `facing` it leaves out
        which way an idle sprite was last pushed, which few rules can tell.
        """
        self.refuse_to_agents("fingerprint")
        global work_done
        work_done += DIGEST_WORK * self.world.used
        return fingerprint_of(&self.world, timeless, facing)

    @property
    def _luck(self):
        """As `_set_luck` takes it. It changes whenever the game draws a random number."""
        self.refuse_to_agents("_luck")
        return self.world.generator, self.world.side_generator

    @staticmethod
    def _work_done():
        """A clock that repeats: how many sprites this process has copied or compared so far."""
        return work_done

    cdef refuse_to_agents(self, str what):
        if self.context.for_agent:
            raise PermissionError(f"{what} is not open to agents, who see only what a player would")

    def _repr_html_(self):
        """Its board, for notebooks. An agent's state shows only what the agent may see."""
        sprites = self.sprites(hidden=not self.context.for_agent)
        return to_html("state", self, self.compiled.tables.description, sprites)

    def __repr__(self):
        seat = f" for player {self.seat}" if self.players > 1 else ""
        return f"<State at tick {self.tick}{seat}: score {self.score}, {self.outcome or 'playing'}>"


cdef inline int check_action(int action) except -1:
    if not 0 <= action < ACTION_COUNT:
        raise ValueError(f"{action} is not an Action")
    return 0


cdef inline int check_player(State state, int player) except -1:
    if not 0 <= player < state.compiled.data.player_count:
        raise ValueError(f"this game has no player {player}")
    return 0


cdef int take_reply(State state, actions) except -1:
    """Make the opponent's action the world's reply, and return that of the seat."""
    cdef int count = state.compiled.data.player_count
    if len(actions) != count:
        raise ValueError(f"give {count} {'action' if count == 1 else 'actions'}, one for each player")
    cdef int action
    for action in actions:
        check_action(action)
    if count > 1:
        state.world.reply = actions[opponent(&state.world)]
    return actions[state.world.seat]


cdef list logged(State state, advance, move):
    """Call `advance` with the move, and return the executions of rules in it."""
    state.refuse_to_agents("trace")
    cdef Buffer log = Buffer(NULL, 0, 0)
    cdef int i
    try:
        state.compiled.data.scratch.log = &log
        advance(move)
        state.compiled.data.scratch.log = NULL
        return [tick_results.Execution(**<object>(<Execution*>log.items)[i]) for i in range(log.length)]
    finally:
        state.compiled.data.scratch.log = NULL
        release(&log)


cdef int number_of(State state, itype) except? -1:
    """A type may be given by its number or by its name."""
    if not isinstance(itype, str):
        return itype
    if itype not in state.compiled.names:
        raise ValueError(unknown("type", itype, state.compiled.names))
    return state.compiled.names.index(itype)


cdef inline const World* layer_of(State state, int itype) noexcept:
    """Where the sprites of a type are kept, or NULL if an agent may not see them."""
    if not 0 <= itype < state.compiled.data.type_count or is_hidden(&state.world, itype):
        return NULL
    return &state.compiled.scenery if state.compiled.data.types[itype].params.fixed else &state.world


cdef inline int64_t manhattan(const Sprite* a, const Sprite* b) noexcept:
    return abs(<int64_t>a.rect.x - b.rect.x) + abs(<int64_t>a.rect.y - b.rect.y)
