"""The report's LaTeX, and what pdflatex makes of it."""

import json
import re
import shutil
import subprocess
import unicodedata
from dataclasses import replace
from pathlib import Path

import pytest

from support.experiments import RULES
from support.tiny import DUEL_LEVEL, DUEL_RULES, TOGETHER_RULES, agent_source, write_game
from tickscope.arena.experiments import report
from tickscope.arena.experiments.report.latex import latex_of
from tickscope.arena.experiments.report.latex_text import escape
from tickscope.arena.experiments.report.table import Cell, Column, ReportTable

DOCUMENT = r"""\documentclass{article}
\usepackage{booktabs}
\begin{document}
\input{tables}
\end{document}
"""
AWKWARD = [r"[a]_b 5% & #1 $x^2$", r"*~\end <b>|{c}", "\"é\" 'ñ' `×` −1 --λ", "李雷 Wałęsa Þór 🙂"]


def table_of(names, columns=1, title="Title"):
    headings = [Column("Agent", is_text=True), *(Column(f"c{each}") for each in range(columns))]
    rows = [
        [Cell(name), *(Cell(f"{row}x{column}", "23.7–76.3") for column in range(columns))]
        for row, name in enumerate(names)
    ]
    return ReportTable("key", title, "Note.", headings, rows)


def compiled_text(folder):
    """The text of the PDF, which must have nothing lost or beyond the page's margins."""
    if not (shutil.which("pdflatex") and shutil.which("pdftotext")):
        pytest.skip("It needs pdflatex with booktabs, and Poppler's pdftotext.")
    (folder / "paper.tex").write_text(DOCUMENT)
    command = ["pdflatex", "-interaction=nonstopmode", "-halt-on-error", "paper.tex"]
    done = subprocess.run(command, cwd=folder, capture_output=True, text=True, errors="replace")
    assert done.returncode == 0, done.stdout[-2000:]
    log = (folder / "paper.log").read_text(errors="replace")
    assert re.findall(r"(?:Overfull|Float too large|Missing character).*", log) == []
    text = subprocess.check_output(
        ["pdftotext", "-raw", folder / "paper.pdf", "-"], encoding="utf-8"
    )
    return " ".join(unicodedata.normalize("NFC", text).split())


@pytest.mark.parametrize(
    ("title", "caption"), [("Noise?", "Noise? Note."), ("Wins", "Wins. Note.")]
)
def test_a_title_ends_once(title, caption):
    assert f"{{{caption}}}" in latex_of([table_of(["a"], title=title)])


def test_a_continued_table_repeats_what_names_its_rows():
    table = table_of(["Ana"], columns=12)
    columns = [Column("Against", is_text=True), *table.columns]
    latex = latex_of([replace(table, columns=columns, rows=[[Cell("Bo"), *table.rows[0]]])])
    assert latex.count("Bo & Ana & ") == latex.count(r"\caption") > 1


def test_rows_are_spaced_only_where_they_wrap():
    assert "addlinespace" not in latex_of([table_of(["a", "b", "c"])])
    assert latex_of([table_of(["a", "many words " * 9, "c"])]).count(r"\addlinespace") == 2


def test_a_negative_number_has_a_minus_sign_and_a_name_keeps_its_hyphen():
    assert escape("-1.5 (-8.7 to -.2) k=-3") == "$-$1.5 ($-$8.7 to $-$.2) k=$-$3"
    assert escape("mcts-2 a-star 2024-05 -") == "mcts-2 a-star 2024-05 -"


def test_signs_are_text():
    assert escape(r"[a]_$x^2$ & 50% <#\end--") == (
        r"{[}a{]}\_\$x\textasciicircum{}2\$ \& 50\% \textless{}\#\textbackslash{}end-{}-"
    )


@pytest.mark.long
def test_every_kind_of_table_compiles_with_awkward_names(lab):
    write_game(lab.folder, "duel_1", DUEL_RULES, DUEL_LEVEL)
    write_game(lab.folder, "together", TOGETHER_RULES, DUEL_LEVEL)
    trouble = "raise ValueError('100% of {x_1} & 李 ' * 30)"
    agents = [
        '"astar"\npublished = { hall = 50 }',
        '"random"',
        '"mcts"',
        f'"mine.py:Troubled"\nparameters = {{ trouble = "{trouble}" }}',
    ]
    sections = [
        f"[[agents]]\nname = {json.dumps(name, ensure_ascii=False)}\nagent = {agent}\n"
        for name, agent in zip(AWKWARD, agents, strict=True)
    ]
    for name in ("José_Ñ", "李雷"):
        lab.write(f"class/{name}/agent.py", agent_source("return Action.RIGHT"))
    usual = 'title = "50% of #1_é?"\nlevels = [0]\nbudget = "100calls"\ncount_nodes = false\n'
    files = {
        "solo": 'games = ["hall.txt"]\nseeds = 8\n' + "".join(sections),
        "tournament": 'games = ["duel_1.txt", "together.txt"]\n' + "".join(sections[1:3]),
        "marks": 'games = ["hall.txt"]\nagents = ["class/*/agent.py"]',
    }
    texts = {}
    for name, text in files.items():
        done = lab.command("experiment", lab.write(f"{name}.toml", usual + text), "--jobs=1")
        assert done.returncode == (3 if name == "solo" else 0), done.stderr  # 3: some runs failed.
        texts[name] = compiled_text(lab.folder / "results" / name)

    assert "more than noise? Runs are paired" in texts["solo"]
    for words in ("5% & #1 $x", r"\end <b>|{c}", '"é"', "× ", "−1 --λ", "[U+674E][U+96F7]"):
        assert words.strip() in texts["solo"]
    assert "José" in texts["marks"]
    written = "".join(path.read_text("utf-8") for path in lab.folder.glob("results/*/tables.tex"))
    source = "".join(path.read_text("utf-8") for path in Path(report.__file__).parent.glob("*.py"))
    kinds = set(re.findall(r'ReportTable\(\s*"([a-z-]+)"', source))
    on_students_pages = {"own-runs", "own-matches"}
    assert kinds - set(re.findall(r"\\label\{tab:(.*)\}", written)) == on_students_pages


@pytest.mark.long
def test_a_tunings_tables_compile(lab):
    lab.add_game("yard", RULES.replace("limit=20", "limit=15"))
    games = 'games = ["hall.txt"]\ntest_games = ["yard.txt"]\nlevels = 0\n'
    lab.experiment(
        f'{games}agent = "mcts"\nbudget = "50calls"\npopulation = 4\ngenerations = 1\ntest_seeds = 2'
    )
    assert lab.command("tune", "trial.toml", "--jobs=1").returncode == 0
    assert "Untuned" in compiled_text(lab.out / "held-out")


@pytest.mark.long
def test_a_large_class_loses_no_cell(tmp_path):
    names = [f"Student {number}" for number in range(70)]
    (tmp_path / "tables.tex").write_text(latex_of([table_of(names, columns=70)] * 2), "utf-8")
    cells = re.findall(r"\d+x\d+", compiled_text(tmp_path))
    assert (len(cells), len(set(cells))) == (2 * 70 * 70, 70 * 70)


@pytest.mark.long
def test_no_character_stops_pdflatex(tmp_path):
    codes = [*range(0x460), *range(0x1E00, 0x2300), 0x4E2D, 0xFB01, 0xFEFF, 0x1F600]
    names = ["".join(map(chr, codes[start : start + 8])) for start in range(0, len(codes), 8)]
    (tmp_path / "tables.tex").write_text(latex_of([table_of(names)]), "utf-8")
    assert "[U+4E2D]" in compiled_text(tmp_path)
