"""The user's corrections of which field was taken for what, in an agent's own search."""

from collections import defaultdict

from tickscope.app.storage.database import Database
from tickscope.app.users import HOST
from tickscope.arena.evidence.looking import Corrections
from tickscope.arena.specs import AgentInfo
from tickscope.engine import InputError

MAX_CORRECTIONS = 100  # For one agent.


class KeptCorrections:
    """One user's. They belong to an agent, and hold in all its runs. With no database they are not kept."""

    def __init__(self, database: Database | None = None, owner: str = HOST) -> None:
        self._database = database
        self._owner = owner
        self._by_agent: dict[str, dict[str, str]] = defaultdict(dict)
        if database:
            with database.reading() as connection:
                rows = connection.execute("SELECT * FROM corrections WHERE owner = ?", [owner])
                for row in rows:
                    self._by_agent[row["agent"]][row["role"]] = row["choice"]

    @classmethod
    def of_host(cls) -> "KeptCorrections":
        """For a command that only reads them, and so should not make the database."""
        database = Database()
        try:
            return cls(database if database.path.exists() else None)
        finally:
            database.close()

    def of(self, agent: AgentInfo | None) -> Corrections:
        return dict(self._by_agent.get(_name_of(agent), {})) if agent else {}

    def correct(self, agent: AgentInfo, role: str, choice: str | None) -> None:
        """None takes a correction back, and with that of a search's variable all of that search's."""
        name = _name_of(agent)
        search, _, part = role.rpartition(".")
        if choice is None and part == "variable":
            for other in [key for key in self._by_agent[name] if key.rpartition(".")[0] == search]:
                self._set(name, other, None)
        else:
            self._set(name, role, choice)

    def _set(self, name: str, role: str, choice: str | None) -> None:
        corrections = self._by_agent[name]
        if choice is None:
            corrections.pop(role, None)
        elif len(corrections) >= MAX_CORRECTIONS and role not in corrections:
            raise InputError(f"An agent has a limit of {MAX_CORRECTIONS} corrections.")
        else:
            corrections[role] = choice
        if self._database:
            with self._database.writing() as connection:
                key = [self._owner, name, role]
                connection.execute(
                    "DELETE FROM corrections WHERE owner = ? AND agent = ? AND role = ?", key
                )
                if choice is not None:
                    connection.execute(
                        "INSERT INTO corrections VALUES (?, ?, ?, ?)", [*key, choice]
                    )


def _name_of(agent: AgentInfo) -> str:
    """With its whole path, since many agents' files have the same name."""
    return ascii(f"{agent.spec.file or ''}:{agent.spec.name}")
