"""What the commands print about a Java agent."""

import sys

from tickscope.arena.failures import AgentError
from tickscope.arena.java.compiler import build
from tickscope.arena.java.jdk import find_jdk
from tickscope.arena.java.project import Project
from tickscope.arena.specs import AgentSpec


def check_java_agent(written: str) -> None:
    """Compile it, and say what was found, since the user has named none of that."""
    spec, jdk = AgentSpec.parse(written), find_jdk()
    assert spec.file is not None
    print(f"Project: {Project.around(spec.file).folder}")
    print(f"JDK: {jdk.version}, in {jdk.home}", flush=True)
    try:
        made = build(spec.file)
    except AgentError as error:
        print(error.failure.text)
        sys.exit(1)
    whose = "the project's own" if made.has_own_gvgai else "tickscope's"
    print(f"GVGAI's classes: {whose}")
    if made.gvgai_errors:
        print(f"The project's own do not compile:\n{made.gvgai_errors}")
    for jar in (path for path in made.class_path if path.is_file()):
        print(f"Jar: {jar}")
    print(f"Compiled {made.class_name}: no errors.")
