"""The global generators of `random` and NumPy, for agents that use them in place of `self.rng`."""

import random
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from importlib.machinery import ModuleSpec, PathFinder
from types import ModuleType
from typing import Any

_NUMPY_RANDOM = "numpy.random"


def seed_libraries(seed: int) -> None:
    random.seed(seed)
    _numpy_seeder.seed = seed % 2**32
    if generator := sys.modules.get(_NUMPY_RANDOM):
        generator.seed(_numpy_seeder.seed)


def seed_numpy_on_import() -> None:
    """An agent may first import it in mid-decision. Importing it for every agent would be slow."""
    if _numpy_seeder not in sys.meta_path:
        sys.meta_path.insert(0, _numpy_seeder)


@contextmanager
def libraries_undisturbed() -> Iterator[None]:
    numpy = sys.modules.get("numpy")
    numpy_state = numpy.random.get_state() if numpy else None
    random_state = random.getstate()
    try:
        yield
    finally:
        random.setstate(random_state)
        if numpy:
            numpy.random.set_state(numpy_state)


class _NumpySeeder:
    seed = 0

    def find_spec(
        self, name: str, path: Sequence[str] | None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        spec = PathFinder.find_spec(name, path) if name == _NUMPY_RANDOM else None
        if spec:
            loader: Any = spec.loader
            execute = loader.exec_module

            def execute_and_seed(module: ModuleType) -> None:
                execute(module)
                module.seed(self.seed)

            loader.exec_module = execute_and_seed
        return spec


_numpy_seeder = _NumpySeeder()
