"""Any game as a Gymnasium environment. It needs the extra: pip install '.[gym]'."""

from copy import deepcopy
from functools import partial
from os import PathLike
from typing import Any

import gymnasium
import numpy as np
from gymnasium import spaces
from gymnasium.vector import SyncVectorEnv
from numpy.typing import NDArray

from tickscope.arena.seeds import stream_seed
from tickscope.engine import Action, Game, LevelChoice, Outcome, Sprite, State, load_game

Observation = dict[str, NDArray[Any]]
Info = dict[str, Any]

_ID = "tickscope/Game-v0"
_AVATAR_FEATURES = ("column", "row", "facing across", "facing down", "health")
_LARGEST_FEATURE = 2.0**31


class GameEnv(gymnasium.Env[Any, Any]):
    """One level of a game. Actions are the numbers of `Action`; the reward is the change of score.

    An observation holds only what an agent may see: `grid[plane, row, column]` is 1 where there is
    a sprite of the type `planes[plane]`, and `avatar` has the figures that `features` names.
    """

    def __init__(
        self,
        game: Game | str | PathLike[str],
        level: LevelChoice = 0,
        *,
        win_reward: float = 0,
        loss_reward: float = 0,
        render_mode: None = None,
    ) -> None:
        self.game = game if isinstance(game, Game) else load_game(game)
        self.level = self.game.level_source(level)
        self.state = self.game.start(self.level)
        self.render_mode = render_mode
        self._final_rewards = {None: 0, Outcome.WIN: win_reward, Outcome.LOSS: loss_reward}

        description = self.game.description
        seen = [kind for kind in description.types if kind.order >= 0 and not kind.traits.hidden]
        self.planes = [kind.name for kind in seen]
        resources = (description.types[itype].name for itype in description.resources)
        self.features = [*_AVATAR_FEATURES, *resources]
        self._plane_of = {kind.itype: plane for plane, kind in enumerate(seen)}
        self._changing = [itype for itype in self._plane_of if not self.game.is_fixed(itype)]
        self._scenery = np.zeros((len(seen), self.state.height, self.state.width), np.int8)
        for itype in self._plane_of.keys() - self._changing:
            self._fill_plane(self._scenery, itype, self.state)

        self.action_space = spaces.Discrete(len(Action))
        self.observation_space = spaces.Dict(
            grid=spaces.MultiBinary(self._scenery.shape),
            avatar=spaces.Box(-_LARGEST_FEATURE, _LARGEST_FEATURE, (len(self.features),)),
        )

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, Info]:
        """A seed gives the same game as it does in `tickscope play` and in the debugger."""
        super().reset(seed=seed)
        if seed is None:
            seed = int(self.np_random.integers(2**31))
        self.state = self.game.start(self.level, seed)
        return self.observe(self.state), self._info() | {"seed": seed}

    def step(self, action: int) -> tuple[Observation, float, bool, bool, Info]:
        state = self.state
        was_over, score = state.outcome is not None, state.score
        state.advance(Action(int(action)))
        terminated = state.ending is not None
        truncated = state.outcome is not None and not terminated  # By the limit of ticks.
        reward = float(state.score - score)
        if terminated and not was_over:
            reward += self._final_rewards[state.outcome]
        return self.observe(state), reward, terminated, truncated, self._info()

    def observe(self, state: State) -> Observation:
        """Of any state of this level, so that an `Agent` can ask a policy that was trained here."""
        if (state.height, state.width) != self._scenery.shape[1:]:
            raise ValueError(f"this is not a state of {self.level.name}")
        grid = self._scenery.copy()
        for itype in self._changing:
            self._fill_plane(grid, itype, state)
        return {"grid": grid, "avatar": self._features_of(state.avatar, state.block_size)}

    def __copy__(self) -> "GameEnv":
        """A shallow copy would share the state, and so play the original's game."""
        return deepcopy(self)

    def _fill_plane(self, grid: NDArray[np.int8], itype: int, state: State) -> None:
        _, height, width = grid.shape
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
