"""The kept runs as a whole: listing, naming and deleting them, and which one a channel shows."""

from pydantic import BaseModel, Json

from tickscope.app.storage.database import Database
from tickscope.app.storage.run_format import RunSummary
from tickscope.app.users import HOST

LISTED_AT_ONCE = 100


class RunListing(BaseModel):
    id: str
    name: str
    used: float  # Seconds since 1970.
    bytes: int
    is_lasting: bool  # It is never dropped unasked.
    is_guests: bool  # The host sees the class's runs too.
    summary: Json[RunSummary]


class RunList(BaseModel):
    runs: list[RunListing]
    total: int  # How many match, of which `runs` has the first.


class KeptRuns:
    def __init__(self, database: Database) -> None:
        self._database = database

    def listed(self, user: str, search: str = "", limit: int = LISTED_AT_ONCE) -> RunList:
        """The user's own come first, those that last before the others, and then the latest."""
        matching = """
            FROM runs WHERE (owner = :user OR :is_host) AND instr(lower(
                name || ' ' || json_extract(summary, '$.game') || json_extract(summary, '$.agents')
            ), lower(:search))
        """
        values = {"user": user, "is_host": user == HOST, "search": search, "limit": limit}
        with self._database.reading() as connection:
            (total,) = connection.execute(f"SELECT count(*) {matching}", values).fetchone()
            rows = connection.execute(
                f"""
                SELECT id, name, used, bytes, summary,
                    has_users_work OR name != '' AS is_lasting, owner != :user AS is_guests
                {matching} ORDER BY is_guests, is_lasting DESC, used DESC LIMIT :limit
                """,
                values,
            ).fetchall()
        runs = [RunListing.model_validate(dict(row)) for row in rows]
        return RunList(runs=runs, total=total)

    def owner_of(self, run_id: str) -> str | None:
        with self._database.reading() as connection:
            row = connection.execute("SELECT owner FROM runs WHERE id = ?", [run_id]).fetchone()
        return row["owner"] if row else None

    def rename(self, run_id: str, name: str) -> None:
        with self._database.writing() as connection:
            connection.execute("UPDATE runs SET name = ? WHERE id = ?", [name, run_id])

    def delete(self, run_id: str) -> None:
        with self._database.writing() as connection:
            connection.execute("DELETE FROM runs WHERE id = ?", [run_id])

    def on_channel(self, channel: str) -> str | None:
        with self._database.reading() as connection:
            row = connection.execute("SELECT run FROM channels WHERE id = ?", [channel]).fetchone()
        return row["run"] if row else None

    def put_on_channel(self, channel: str, run_id: str) -> None:
        with self._database.writing() as connection:
            connection.execute("INSERT OR REPLACE INTO channels VALUES (?, ?)", [channel, run_id])
