from tickscope.app.commands.options import AgentFiles


def agents(agent: AgentFiles = None) -> None:
    """List the agents, with their parameters."""
    from itertools import groupby

    from tickscope.app.roster import Roster
    from tickscope.app.terminal.printing import exit_unless_loaded
    from tickscope.arena.specs import write_spec

    roster = Roster.of(agent or [])
    for group, members in groupby(roster.agents.values(), key=lambda info: info.group):
        print(group)
        for info in members:
            defaults = {name: each.default for name, each in info.parameters.items()}
            rounded = {
                name: round(value, 3) if type(value) is float else value
                for name, value in defaults.items()
            }
            print(f"  {info.id}: {info.title}, on {info.budget}. {info.summary}".rstrip())
            if rounded:
                print(f"      {write_spec(info.id, rounded)}")
        print()
    exit_unless_loaded(roster)
