"""A lesson as one page that works offline: its script, and each run that it shows."""

from dataclasses import replace

from tickscope.app.export.offline_run import Extras, offline_run
from tickscope.app.export.page import page_html
from tickscope.app.lessons.lesson import Lesson
from tickscope.app.lessons.playthrough import PlayedRun, Playthrough
from tickscope.app.lessons.script import show_script
from tickscope.app.protocol.offline import Handout, OfflineRun
from tickscope.app.roster import Roster
from tickscope.app.runs.run import Run
from tickscope.app.runs.runtime import RunRuntime


def handout_html(lesson: Lesson, playthrough: Playthrough, roster: Roster) -> str:
    runs = {key: _offline(played, roster) for key, played in playthrough.runs.items()}
    return page_html(
        Handout(show_script(lesson), playthrough.readings, runs),
        title=lesson.file.title,
        entry="lessons/handout.js",
        template="lesson-handout.html",
    )


def _offline(played: PlayedRun, roster: Roster) -> OfflineRun:
    seat = played.run.seat

    def extras_at(run: Run) -> Extras:
        place = (run.view.cursor.tick, run.view.cursor.preparing)
        return Extras(moments=list(played.moments[place].values()) if run.seat == seat else [])

    run = replace(played.run, runtime=RunRuntime())
    run.go_to(0)
    return offline_run(run, roster, extras_at)
