from typing import final

from tickscope.engine import State

@final
class WorkLimit:
    def __init__(self, state: State, copy_charge: int = 0) -> None: ...
    def impose(self, state: State) -> int: ...
