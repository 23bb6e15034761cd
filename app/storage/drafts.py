"""The editor's unsaved work. The server keeps it, since a browser's storage is bound to a port."""

from tickscope.app.storage.database import Database


class Drafts:
    """A draft is the editor's own JSON, kept as text under the editor's name for its game."""

    def __init__(self, database: Database) -> None:
        self._database = database

    def read(self, owner: str, game: str) -> str | None:
        with self._database.reading() as connection:
            row = connection.execute(
                "SELECT work FROM drafts WHERE owner = ? AND game = ?", [owner, game]
            ).fetchone()
        return row["work"] if row else None

    def write(self, owner: str, game: str, work: str | None, edited: float) -> None:
        """None ends the draft. A version that arrives late does not replace a later one."""
        size = len(f"{owner}{game}{work}".encode())
        with self._database.writing() as connection:
            connection.execute(
                """
                INSERT INTO drafts VALUES (:owner, :game, :edited, :size, :work)
                ON CONFLICT (owner, game) DO UPDATE SET edited = :edited, bytes = :size, work = :work
                WHERE edited <= :edited
                """,
                {"owner": owner, "game": game, "edited": edited, "size": size, "work": work},
            )
