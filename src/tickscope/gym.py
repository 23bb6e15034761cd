"""Any game as a Gymnasium environment. It needs the extra: pip install '.[gym]'."""

import operator
from collections.abc import Iterable
from copy import deepcopy
from functools import partial
from os import PathLike
from typing import Any, Literal, SupportsIndex

import gymnasium
import numpy as np
from gymnasium import spaces
from gymnasium.vector import SyncVectorEnv
from numpy.typing import NDArray

from tickscope.agents import Agent, Limit
from tickscope.arena.local_opponent import LocalOpponent
from tickscope.arena.seeds import stream_seed
from tickscope.engine import (
    Action,
    Game,
    InputError,
    LevelChoice,
    Outcome,
    Source,
    Sprite,
    State,
    load_game,
)
from tickscope.engine.errors import unknown
from tickscope.rendering import Renderer

Observation = dict[str, NDArray[Any]]
Info = dict[str, Any]
_NamedLevel = tuple[int | str, Source]  # With its number, or else its file's name.

_ID = "tickscope/Game-v0"
_AVATAR_FEATURES = ("column", "row", "facing across", "facing down", "health")
_LARGEST_FEATURE = 2.0**31


class GameEnv(gymnasium.Env[Any, Any]):
    """Levels of a game. Actions are the numbers of `Action`; the reward is the change of score.

    An observation holds only what an agent may see: `grid[plane, row, column]` is 1 where there is
    a sprite of the type `planes[plane]`, and `avatar` has the figures that `features` names.
    The grid has room for the largest of the levels, and a smaller one lies at its top left.
    In a game for two the policy has one `seat`, and the agent `opponent` has the other.
    """

    metadata = {"render_modes": ["rgb_array"], "render_fps": 10}  # noqa: RUF012  As in the base class.

    def __init__(
        self,
        game: Game | str | PathLike[str],
        level: LevelChoice | None = None,
        *,
        levels: Iterable[LevelChoice] | Literal["all"] | None = None,
        seat: int = 0,
        opponent: str | Agent | None = None,
        opponent_budget: str | Limit | None = None,
        win_reward: float = 0,
        loss_reward: float = 0,
        render_mode: str | None = None,
    ) -> None:
        if render_mode is not None and render_mode not in self.metadata["render_modes"]:
            raise InputError(
                unknown("render mode", str(render_mode), self.metadata["render_modes"])
            )
        self.game = game if isinstance(game, Game) else load_game(game)
        if seat not in range(self.game.players):
            raise InputError(f"{self.game.name} has no seat {seat!r}. Seats count from 0.")
        self.seat = int(seat)
        self._opponent: LocalOpponent | None = None
        if self.game.players > 1:
            agent = "random" if opponent is None else opponent
            self._opponent = LocalOpponent(agent, opponent_budget, 1 - self.seat)
        elif opponent is not None or opponent_budget is not None:
            raise InputError(f"{self.game.name} is a game for one, so it takes no opponent.")
        self._levels = [_find_level(self.game, each) for each in _listed(self.game, level, levels)]
        sizes = [self.game.level(source) for _, source in self._levels]
        self._rows = max(size.height for size in sizes)
        self._columns = max(size.width for size in sizes)
        if any(isinstance(label, str) for label, _ in self._levels):
            # A vector environment gathers the labels in an array of one type.
            self._levels = [(source.name, source) for _, source in self._levels]
        _, self.level = self._levels[0]
        self.state = self.game.start(self.level).for_seat(self.seat)
        self.render_mode = render_mode
        self._final_rewards = {None: 0, Outcome.WIN: win_reward, Outcome.LOSS: loss_reward}

        description = self.game.description
        seen = [
            kind
            for kind in description.types
            if kind.order >= 0 and not kind.traits.is_hidden_from(self.seat)
        ]
        self.planes = [kind.name for kind in seen]
        resources = (description.types[itype].name for itype in description.resources)
        self.features = [*_AVATAR_FEATURES, *resources]
        self._plane_of = {kind.itype: plane for plane, kind in enumerate(seen)}
        self._changing = [itype for itype in self._plane_of if not self.game.is_fixed(itype)]
        self._scenery = self._scenery_of(self.state)
        self._renderer: Renderer | None = None

        self.action_space = spaces.Discrete(len(Action))
        self.observation_space = spaces.Dict(
            grid=spaces.MultiBinary(self._scenery.shape),
            avatar=spaces.Box(-_LARGEST_FEATURE, _LARGEST_FEATURE, (len(self.features),)),
        )

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, Info]:
        """A seed gives the same game as it does in `tickscope play` and in the debugger.

        `options={"level": 1}` chooses this episode's level. Otherwise one of `levels` is drawn.
        """
        chosen = self._level_in(options or {})
        super().reset(seed=seed)
        if seed is None:
            seed = int(self.np_random.integers(2**31))
        label, source = chosen or self._draw_level()
        self.state = self.game.start(source, seed).for_seat(self.seat)
        if self._opponent:
            self._opponent.new_game(seed)
        if source != self.level:
            self.level, self._scenery, self._renderer = source, self._scenery_of(self.state), None
        return self.observe(self.state), self._info() | {"seed": seed, "level": label}

    def step(self, action: int) -> tuple[Observation, float, bool, bool, Info]:
        state = self.state
        was_over, score = state.outcome is not None, state.score
        actions = [Action(int(action))] * state.players
        if self._opponent and not was_over:
            actions[self._opponent.seat] = self._opponent.act(state)
        state.advance_all(actions)
        terminated = state.ending is not None
        truncated = state.outcome is not None and not terminated  # By the limit of ticks.
        reward = float(state.score - score)
        if terminated and not was_over:
            reward += self._final_rewards[state.outcome]
        return self.observe(state), reward, terminated, truncated, self._info()

    def render(self) -> Any:
        """With `render_mode="rgb_array"`, an array indexed [y, x, channel], of one size on all levels."""
        if self.render_mode is None:
            return None
        if self._renderer is None:
            self._renderer = Renderer(self.game, self.state, self._columns, self._rows)
        return self._renderer.render(self.state)

    def observe(self, state: State) -> Observation:
        """Of any state that fits the grid, so that an `Agent` can ask a policy that was trained here."""
        self._check_fits("this state's level", state.width, state.height)
        grid = self._scenery.copy() if state is self.state else self._scenery_of(state)
        for itype in self._changing:
            self._fill_plane(grid, itype, state)
        return {"grid": grid, "avatar": self._features_of(state.avatar, state.block_size)}

    def __copy__(self) -> "GameEnv":
        """A shallow copy would share the state, and so play the original's game."""
        return deepcopy(self)

    def _level_in(self, options: dict[str, Any]) -> _NamedLevel | None:
        for key in options:
            if key != "level":
                raise InputError(unknown("option", str(key), ["level"]))
        if "level" not in options:
            return None
        label, source = _find_level(self.game, options["level"])
        level = self.game.level(source)
        self._check_fits(f"level {label}", level.width, level.height)
        return label, source

    def _draw_level(self) -> _NamedLevel:
        if len(self._levels) == 1:
            return self._levels[0]
        return self._levels[self.np_random.integers(len(self._levels))]

    def _check_fits(self, what: str, columns: int, rows: int) -> None:
        if columns > self._columns or rows > self._rows:
            raise InputError(
                f"{what} is {columns} × {rows}, but this environment's observations are "
                f"{self._columns} × {self._rows}. Make the environment with levels=[…] "
                'and that level in the list, or with levels="all".'
            )

    def _scenery_of(self, state: State) -> NDArray[np.int8]:
        grid = np.zeros((len(self.planes), self._rows, self._columns), np.int8)
        for itype in self._plane_of.keys() - self._changing:
            self._fill_plane(grid, itype, state)
        return grid

    def _fill_plane(self, grid: NDArray[np.int8], itype: int, state: State) -> None:
        height, width = state.height, state.width
        for sprite in state.sprites(itype=itype):
            column, row = sprite.cell
            if 0 <= column < width and 0 <= row < height:
                grid[self._plane_of[itype], row, column] = 1

    def _features_of(self, avatar: Sprite, block: int) -> NDArray[np.float32]:
        held = avatar.resources
        amounts = (held.get(name, 0) for name in self.features[len(_AVATAR_FEATURES) :])
        figures = (avatar.x / block, avatar.y / block, *avatar.orientation, avatar.health, *amounts)
        # Continuous physics can make an orientation NaN, which no space contains.
        return np.array(
            [each if abs(each) <= _LARGEST_FEATURE else 0 for each in figures], np.float32
        )

    def _info(self) -> Info:
        state = self.state
        mask = np.zeros(len(Action), np.int8)
        mask[[Action.NIL, *state.actions]] = 1
        return {
            "score": state.score,
            "is_success": state.outcome is Outcome.WIN,
            "action_mask": mask,
        }


def _listed(
    game: Game, level: LevelChoice | None, levels: Iterable[LevelChoice] | str | None
) -> list[LevelChoice]:
    if levels is None:
        return [0 if level is None else level]
    if level is not None:
        raise InputError("Give either level or levels, not both.")
    if isinstance(levels, str):
        if levels == "all":
            return [*game.levels] or [0]  # Asking for level 0 then says that there are none.
    elif isinstance(levels, Iterable) and (listed := list(levels)):
        return listed
    raise InputError(f'levels takes "all" or a list such as [0, 1, 2], not {levels!r}.')


def _find_level(game: Game, level: object) -> _NamedLevel:
    if isinstance(level, SupportsIndex):
        number = operator.index(level)
        return number, game.level_source(number)
    if not isinstance(level, str | PathLike | Source):
        raise InputError(f"A level is a number or a path, not {level!r}. For several, use levels=.")
    source = game.level_source(level)
    return source.name, source


class GameVectorEnv(SyncVectorEnv):
    """What `gymnasium.make_vec` gives. It differs from its base only in how one seed becomes many."""

    def __init__(self, num_envs: int = 1, **options: Any) -> None:
        super().__init__([partial(gymnasium.make, _ID, **options)] * num_envs)

    def reset(self, *, seed: Any = None, options: dict[str, Any] | None = None) -> Any:
        if isinstance(seed, int):
            seed = vector_seeds(seed, self.num_envs)
        return super().reset(seed=seed, options=options)


def vector_seeds(seed: int, num_envs: int) -> list[int]:
    """`seed`, and more with independent luck. Gymnasium's seed + 1, seed + 2… would start alike."""
    return [seed, *(stream_seed(seed, index) % 2**31 for index in range(1, num_envs))]


gymnasium.register(
    _ID, entry_point="tickscope.gym:GameEnv", vector_entry_point="tickscope.gym:GameVectorEnv"
)
