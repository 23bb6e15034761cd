"""The compiled tick. `layout.pxd` describes its memory and `tick.pyx` its order of events."""
