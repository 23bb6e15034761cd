"""The probe of Python agents."""

from contextlib import AbstractContextManager, nullcontext

from tickscope.arena.probing.probe import Attention, Probe, Reading, Stops
from tickscope.engine import SimulationContext


class PythonProbe(Probe):
    def __init__(
        self, agent: object, context: SimulationContext, attention: Attention, stops: Stops | None
    ) -> None:
        self._agent = agent

    def watching(self) -> AbstractContextManager[None]:
        return nullcontext()

    def read(self) -> Reading:
        return Reading(None)  # type: ignore[arg-type]
