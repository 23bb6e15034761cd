"""The sprite classes. See `core/declared.pyx` for what a declaration holds."""

from tickscope.engine.sprites import avatars, npcs, producers, simple

__all__ = ["avatars", "npcs", "producers", "simple"]
