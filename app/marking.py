"""What a class adds to an experiment's folder: the table of marks, and a page for each student."""

from tickscope.app.report_page import render_alone, styles
from tickscope.arena.experiments.outputs import (
    MARKS_FILE,
    STUDENTS_FOLDER,
    remove_report_files,
    write_report_file,
)
from tickscope.arena.experiments.report.feedback import feedback_for
from tickscope.arena.experiments.report.page_names import page_names
from tickscope.arena.experiments.report.report import Report
from tickscope.engine.writing import writing


def save_marks(report: Report) -> None:
    store, students = report.store, report.store.experiment.students
    folder, names = store.folder / STUDENTS_FOLDER, page_names(students)
    # First, since on some disks an old Ana.html is the new ana.html.
    remove_report_files(path for path in folder.glob("*.html") if path.name not in names)
    if not students:
        remove_report_files([store.folder / MARKS_FILE])
        return
    from tickscope.arena.experiments.report.marks import marks_workbook  # Slow: openpyxl.

    with writing(folder):
        folder.mkdir(exist_ok=True)
    for student, name in zip(students, names, strict=True):
        feedback = feedback_for(student, store, report.results)
        page = render_alone("report-student.html", {"styles": styles(), "feedback": feedback})
        write_report_file(folder / name, page)
    measures = {row.row: store.measures(row.row) for row in report.results.rows}
    write_report_file(store.folder / MARKS_FILE, marks_workbook(report.results, measures))
