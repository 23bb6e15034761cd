"""The sprite classes. See `core/declared.pyx` for what a declaration holds."""
