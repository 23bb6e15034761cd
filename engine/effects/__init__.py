"""The effects. Each acts on a rule's first sprite, and may use its second, the partner."""

from tickscope.engine.effects import (
    bouncing,
    creating,
    holding,
    killing,
    moving,
    other,
    transforming,
)

__all__ = ["bouncing", "creating", "holding", "killing", "moving", "other", "transforming"]
