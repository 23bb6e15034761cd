"""The kept runs as a whole: listing, naming and deleting them, and which one a channel shows."""

import msgspec

from tickscope.app.protocol.listings import RunListing
from tickscope.app.storage.database import Database
from tickscope.app.users import HOST


class KeptRuns:
    def __init__(self, database: Database) -> None:
        self._database = database

    def listed(self, user: str, search: str, limit: int) -> tuple[list[RunListing], int]:
        """The runs that match every word, and how many those are in all.

        The user's own come first, those that last before the others, and then the latest.
        """
        matching = """
            FROM runs WHERE (owner = :user OR :is_host) AND NOT EXISTS (
                SELECT 1 FROM json_each(:words) WHERE NOT instr(lower(printf(
                    '%s %s level %s seed %s %s %s', name, json_extract(summary, '$.game'),
                    json_extract(summary, '$.level'), json_extract(summary, '$.seed'),
                    json_extract(summary, '$.agents'), iif(owner = :user, '', 'guest ' || owner)
                )), lower(value))
            )
        """
        words = msgspec.json.encode(search.split()).decode()
        values = {"user": user, "is_host": user == HOST, "words": words, "limit": limit}
        with self._database.reading() as connection:
            (total,) = connection.execute(f"SELECT count(*) {matching}", values).fetchone()
            rows = connection.execute(
                f"""
                SELECT id, name, used, bytes, summary,
                    has_users_work OR name != '' AS is_lasting,
                    iif(owner = :user, '', substr(owner, 1, 4)) AS guest
                {matching} ORDER BY owner != :user, is_lasting DESC, used DESC LIMIT :limit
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
