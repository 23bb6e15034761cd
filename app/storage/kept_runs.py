"""The kept runs as a whole: listing, naming and deleting them, and which one a channel shows."""

import msgspec

from tickscope.app.protocol.listings import RunListing
from tickscope.app.storage.database import Database
from tickscope.app.users import HOST


class KeptRuns:
    def __init__(self, database: Database) -> None:
        self._database = database

    def listed(self, user: str, search: str, limit: int) -> tuple[list[RunListing], int]:
        """The user's own come first, those that last before the others, and then the latest.

        Also returns how many match in all.
        """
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
        fields = [dict(row) | {"summary": msgspec.json.decode(row["summary"])} for row in rows]
        return msgspec.convert(fields, list[RunListing], strict=False), total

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
