"""Finding out what is in a user's agent file, without running it in this process."""

from tickscope.arena.failures import AgentError, failure_of
from tickscope.arena.file_uses import FileUse
from tickscope.arena.java.loading import compile_agent
from tickscope.arena.specs import AgentInfo, AgentSpec
from tickscope.arena.workers.worker import FileListener, Worker, WorkerLimits
from tickscope.engine import InputError


def describe(
    spec: AgentSpec, on_file_use: FileListener = lambda *_: None, limits: WorkerLimits | None = None
) -> list[AgentInfo]:
    """As `Worker.load`. To compile Java runs none of it, and needs neither a worker nor a time limit."""
    if not (spec.file and spec.is_java):
        return Worker(limits, on_file_use=on_file_use).load(spec)
    try:
        info = compile_agent(spec.file, spec.name, spec.excluded).info
    except InputError as error:
        raise AgentError(failure_of(error)) from None
    for source in info.sources:
        on_file_use(spec.file, FileUse.now(source, "read"))
    return [info]
