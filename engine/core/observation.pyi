from typing import Final, final

from tickscope.engine.vocabulary import Category

@final
class Sprite:
    id: Final[int]
    type: Final[str]
    itype: Final[int]
    category: Final[Category]
    x: Final[int]
    y: Final[int]
    width: Final[int]
    height: Final[int]
    cell: Final[tuple[int, int]]
    orientation: Final[tuple[float, float]]
    speed: Final[float]
    rotation: Final[float]
    health: Final[int]
    max_health: Final[int]
    health_limit: Final[int]
    resources: Final[dict[str, int]]
    alive: Final[bool]
    hidden: Final[bool]
    def __copy__(self) -> Sprite: ...
    def __deepcopy__(self, memo: object) -> Sprite: ...

@final
class Event:
    from_avatar: Final[bool]
    active_type: Final[str]
    passive_type: Final[str]
    active_itype: Final[int]
    passive_itype: Final[int]
    active_id: Final[int]
    passive_id: Final[int]
    x: Final[int]
    y: Final[int]
    def __deepcopy__(self, memo: object) -> Event: ...
