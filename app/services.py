"""What all the server's handlers share."""

from dataclasses import dataclass, field
from pathlib import Path

from tickscope.app.lessons.shelf import Shelf
from tickscope.app.library import Library
from tickscope.app.roster import Roster
from tickscope.app.runs.registry import Registry


@dataclass
class Services:
    library: Library
    roster: Roster
    results: Path
    runs: Registry = field(default_factory=Registry)
    lessons: Shelf = field(default_factory=Shelf)
