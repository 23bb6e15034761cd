"""What all the server's handlers share."""

from pathlib import Path

from tickscope.app.lessons.library import LessonLibrary
from tickscope.app.library import GameLibrary
from tickscope.app.roster import Roster
from tickscope.app.runs.channels import Channels
from tickscope.app.runs.registry import RunLimits, RunRegistry
from tickscope.app.storage.database import Database
from tickscope.app.storage.drafts import Drafts


class Services:
    def __init__(
        self,
        database: Database,
        library: GameLibrary,
        roster: Roster,
        results: Path,
        lessons: LessonLibrary | None = None,
        limits: RunLimits | None = None,
    ) -> None:
        self.library = library
        self.roster = roster
        self.results = results
        self.lessons = lessons or LessonLibrary()
        self.runs = RunRegistry(database, library, roster, limits or RunLimits())
        self.channels = Channels(self.runs.kept)
        self.drafts = Drafts(database)
