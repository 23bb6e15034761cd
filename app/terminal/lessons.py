"""What `tickscope check` and `tickscope export` do when they are given a lesson."""

import sys
from pathlib import Path

from tickscope.app.lessons.handout import handout_html
from tickscope.app.lessons.lesson import Lesson, read_lesson
from tickscope.app.lessons.library import bundled_lesson
from tickscope.app.lessons.playthrough import Playthrough, faults_in, play_through
from tickscope.app.roster import Roster
from tickscope.arena.files import write_whole
from tickscope.engine import InputError


def check_lesson(path: Path) -> None:
    lesson, playthrough = _played(path, Roster([]))
    faults = faults_in(lesson, playthrough)
    for fault in faults:
        print(f"{path.name}: {fault}")
    played = sum(map(len, lesson.variants))
    print(f"Steps: {len(lesson.variants)}. Choices played: {played}. Faults: {len(faults)}.")
    sys.exit(1 if faults else 0)


def export_lesson(path: Path, out: Path, agent_files: list[str]) -> None:
    if out.suffix.lower() == ".gif":
        raise InputError("A lesson can be exported only as a page. Let --out end in .html.")
    roster = Roster.of(agent_files)
    lesson, playthrough = _played(path, roster)
    for fault in faults_in(lesson, playthrough):
        print(f"{path.name}: {fault}", file=sys.stderr)
    page = handout_html(lesson, playthrough, roster).encode()
    write_whole(out, page)
    print(f"Wrote {out}: {len(page) / 1e6:.1f} MB.", file=sys.stderr)


def _played(path: Path, roster: Roster) -> tuple[Lesson, Playthrough]:
    path = bundled_lesson(path) or path
    lesson = read_lesson(path, roster)
    return lesson, play_through(lesson, roster)
