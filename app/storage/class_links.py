"""The tokens and the port in a class's links, kept so that the links outlive a restart."""

import secrets
from contextlib import suppress

from pydantic import BaseModel, Field

from tickscope.app.storage.database import Database, StorageError


class Tokens(BaseModel):
    host: str = Field(default_factory=lambda: secrets.token_urlsafe(16))
    guest: str = Field(default_factory=lambda: secrets.token_urlsafe(9))


class ClassLinks:
    """All servers on one data folder have the same tokens, so renewing them holds for all."""

    def __init__(self, database: Database, new_tokens: Tokens | None = None) -> None:
        self._database = database
        self._tokens = new_tokens or Tokens()  # They serve while the database has none to give.

    @property
    def tokens(self) -> Tokens:
        if stored := self._read("tokens"):
            self._tokens = Tokens.model_validate_json(stored)
        return self._tokens

    @property
    def port(self) -> int | None:
        stored = self._read("port")
        return int(stored) if stored else None

    def keep(self, port: int) -> None:
        self._write("tokens", self.tokens.model_dump_json())
        self._write("port", str(port))

    def renew(self) -> None:
        self._write("tokens", Tokens().model_dump_json())

    def _read(self, name: str) -> str | None:
        with suppress(StorageError), self._database.reading() as connection:
            row = connection.execute(
                "SELECT value FROM class_links WHERE name = ?", [name]
            ).fetchone()
            return row["value"] if row else None
        return None

    def _write(self, name: str, value: str) -> None:
        with self._database.writing() as connection:
            connection.execute("INSERT OR REPLACE INTO class_links VALUES (?, ?)", [name, value])
