"""Small Java projects, written into a test's folder."""

IMPORTS = """\
import core.game.StateObservation;
import core.player.AbstractPlayer;
import ontology.Types;
import tools.ElapsedCpuTimer;
"""


def agent(package="mine", act="return Types.ACTIONS.ACTION_NIL;"):
    """With a package, the body of `act` starts on line 9."""
    return f"""\
{f"package {package};" if package else ""}
{IMPORTS}public class Agent extends AbstractPlayer {{
    public Agent(StateObservation state, ElapsedCpuTimer timer) {{}}
    public Types.ACTIONS act(StateObservation state, ElapsedCpuTimer timer) {{
        {act}
    }}
}}
"""


def plan(action, package="mine"):
    """A helper for an agent that returns `Plan.next()`."""
    return f"""\
package {package};
class Plan {{
    static ontology.Types.ACTIONS next() {{ return ontology.Types.ACTIONS.ACTION_{action}; }}
}}
"""


def write(folder, files):
    """Returns the path of the first."""
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content if isinstance(content, bytes) else content.encode())
    return folder / next(iter(files))
