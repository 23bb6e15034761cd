"""What Windows and macOS do differently, imitated on whatever system runs the tests."""

import _thread
import ast
import codecs
import errno
import mimetypes
import os
import shlex
import site
import socket
import subprocess
import sys
import threading
import time
from pathlib import Path
from types import SimpleNamespace
from urllib.request import urlopen

import psutil
import pytest
from bs4 import BeautifulSoup

from support.experiments import Lab, csv_bytes
from support.reviews import reviewed_game
from support.server import server_in_thread, tickscope
from support.systems import needs_links
from tickscope import Action, InputError, play
from tickscope.agents import Limit
from tickscope.app import cli, launch
from tickscope.app.export import camera
from tickscope.app.marking import save_marks
from tickscope.arena import lateness, shells
from tickscope.arena.experiments import runner, submission_loader
from tickscope.arena.experiments.report.report import Report
from tickscope.arena.experiments.updating import store_for
from tickscope.arena.failures import death_of_process
from tickscope.arena.java.javac import Compilation
from tickscope.arena.java.jdk import Jdk
from tickscope.arena.review.diagnosis import Diagnosis
from tickscope.arena.review.judging.judge import Judge
from tickscope.arena.review.reviewer import Reviewer
from tickscope.arena.specs import FILE_SPEC
from tickscope.arena.workers import attached, interpreter
from tickscope.arena.workers.installed import installed_folders
from tickscope.arena.workers.worker import Worker
from tickscope.engine import writing

ROOT = Path(__file__).parents[1]


@pytest.fixture
def lab(tmp_path):
    return Lab(tmp_path)


@pytest.fixture
def pretend(monkeypatch):
    """Gives one module another `sys`."""

    def pretend(module, platform, **more):
        other = SimpleNamespace(**vars(sys) | {"platform": platform} | more)
        monkeypatch.setattr(module, "sys", other)

    return pretend


def test_the_pages_files_have_their_types_whatever_the_registry_says(monkeypatch):
    mimetypes.init()
    for suffix in (".js", ".css"):
        monkeypatch.setitem(mimetypes.types_map, suffix, "text/plain")
    with server_in_thread() as (url, _):
        for name, media_type in [("main.js", "text/javascript"), ("report.css", "text/css")]:
            with urlopen(f"{url}/static/{name}") as response:
                assert response.headers.get_content_type() == media_type


@needs_links
def test_a_worker_is_the_real_python_and_not_the_venvs_launcher(tmp_path, pretend):
    base = os.path.realpath(sys.executable)
    launcher = tmp_path / "bin" / "python"
    launcher.parent.mkdir()
    launcher.write_text(f'#!/bin/sh\n"{base}" "$@"\nexit $?\n')
    launcher.chmod(0o755)
    (tmp_path / "pyvenv.cfg").write_text(f"home = {Path(base).parent}\n")
    venv = {"executable": str(launcher), "_base_executable": base, "prefix": str(tmp_path)}
    pretend(interpreter, "win32", **venv)
    code = "import os, sys; print(os.getpid(), sys.prefix)"
    with interpreter.start_python(["-c", code], stdout=subprocess.PIPE) as process:
        assert process.stdout.read().decode().strip() == f"{process.pid} {tmp_path}"


class UnheardCtrlC:
    """Long work, during which Ctrl-C comes as it does on Windows: without waking any wait."""

    def __init__(self):
        self.was_stopped = threading.Event()
        self.ran_to_its_end = False

    def work(self, *_):
        time.sleep(0.05)  # Until the main thread waits.
        _thread.interrupt_main()
        self.ran_to_its_end = not self.was_stopped.wait(10)
        return []


@pytest.fixture
def ctrl_c(monkeypatch):
    ctrl_c = UnheardCtrlC()
    monkeypatch.setattr(Worker, "close", lambda _: ctrl_c.was_stopped.set())
    return ctrl_c


def test_ctrl_c_stops_an_experiment_in_mid_game(lab, ctrl_c, monkeypatch):
    monkeypatch.setattr(runner, "play_trial", ctrl_c.work)
    with pytest.raises(KeyboardInterrupt):
        lab.run('agents = ["random"]')
    assert not ctrl_c.ran_to_its_end


def test_ctrl_c_stops_the_loading_of_submissions(lab, ctrl_c, monkeypatch):
    lab.write("class/ana/agent.py", "")
    monkeypatch.setattr(submission_loader._Attempt, "load", ctrl_c.work)
    with pytest.raises(KeyboardInterrupt):
        lab.read('agents = ["class/*/agent.py"]')
    assert not ctrl_c.ran_to_its_end


def test_ctrl_c_stops_a_review(ctrl_c, monkeypatch):
    def work_slowly(*_):
        yield from ctrl_c.work()

    monkeypatch.setattr(Diagnosis, "work", work_slowly)
    monkeypatch.setattr(Judge, "work", lambda *_: iter(()))
    recording = reviewed_game()
    with pytest.raises(KeyboardInterrupt):
        Reviewer(recording, recording.branch, {}).review()
    assert not ctrl_c.ran_to_its_end


def test_ctrl_c_stops_a_game_in_another_process(lab, monkeypatch):
    ended = lab.folder / "ended"

    def start_slow_game(_):
        code = f"import time; time.sleep(10); open({str(ended)!r}, 'w')"
        threading.Timer(0.05, _thread.interrupt_main).start()
        return interpreter.start_python(["-c", code])

    monkeypatch.setattr(attached, "start_python", start_slow_game)
    with pytest.raises(KeyboardInterrupt):
        play(lab.folder / "hall.txt", f"{lab.folder / 'mine.py'}:Right")
    assert not ended.exists()


def test_commands_and_agents_print_any_text_into_a_code_pages_pipe(lab):
    lab.write("λ.py", "class A:\n def act(self, s, b): print('→ 李'); return s.actions[0]")
    environment = os.environ | {"PYTHONIOENCODING": "cp1252"}
    ended = tickscope("play", "hall.txt", "--agent", "λ.py", cwd=lab.folder, env=environment)
    assert ended.returncode == 0
    assert "by λ.py:A" in ended.stdout
    assert "→ 李" in ended.stderr


def test_a_stopped_experiments_rows_tell_excel_their_encoding(lab):
    experiment = lab.read('[[agents]]\nagent = "random"\nname = "Añá"')
    with store_for(experiment, lab.out) as store:
        for _ in runner.play_missing(store, runner.local_executor(1)):
            assert csv_bytes(lab.out).startswith(codecs.BOM_UTF8 + b"row")
        assert [row.agent for row in store.rows()] == ["Añá"] * 2


SPELLINGS = [
    ("mcts:raa=0.5", "mcts:raa=0.5"),
    ("mcts:raa=0.5,ndp=true", '"mcts:raa=0.5,ndp=true"'),  # A list, to PowerShell.
    (r"C:\Users\Añá O'Neil\a.py:A", '"C:\\Users\\Añá O\'Neil\\a.py:A"'),
    ("a&b;(c)|d^.py", '"a&b;(c)|d^.py"'),
    ("a.jar:Outer$Inner", '--% "a.jar:Outer$Inner"'),
    ("`a”&b", '--% "`a”&b"'),
    ('note="&b', '--% "note=""&b"'),
    ("%PATH%.py", '--% "%"PATH"%.py"'),
    ("C:\\my games\\", '--% "C:\\my games\\\\"'),
]


@pytest.mark.parametrize(("word", "on_windows"), SPELLINGS)
def test_a_printed_word_suits_the_systems_shells(word, on_windows, pretend):
    pretend(shells, "win32")
    assert shells.command_line(["--agent", word]) == f"--agent {on_windows}"
    pretend(shells, "darwin")
    assert shlex.split(shells.command_line(["--agent", word])) == ["--agent", word]


def test_a_curly_quote_lets_no_name_start_a_command_in_powershell():
    assert shells.for_windows(["a”", "|b"]) == '--% "a?" "|b"'


def test_this_systems_shell_hands_over_each_printed_word_as_it_was():
    words = [word for word, _ in SPELLINGS if "”" not in word]
    echo = f'"{sys.executable}" -c "import sys; print(ascii(sys.argv[1:]))"'
    heard = subprocess.check_output(f"{echo} {shells.command_line(words)}", shell=True, text=True)
    assert [word for word in ast.literal_eval(heard) if word != shells.VERBATIM] == words


def test_the_word_that_is_meant_for_powershell_is_ignored(monkeypatch, capsys):
    monkeypatch.setattr(sys, "argv", ["tickscope", "agents", shells.VERBATIM])
    with pytest.raises(SystemExit):
        cli.main()
    assert "astar" in capsys.readouterr().out


def test_a_students_page_also_has_the_command_for_windows_if_that_differs(lab):
    lab.write("class/ana/$5.py", "class A:\n def act(self, s, b): 1 / 0")
    store = lab.run('agents = ["class/*/*.py"]\nlevels = 0\npublic_levels = [0]')
    save_marks(Report.of(store))
    page = BeautifulSoup((lab.out / "students/ana.html").read_bytes(), "html.parser")
    posix, windows = (each.text for each in page.select("code"))
    assert "--agent '$5.py' " in posix
    assert '--agent --% "$5.py" ' in windows


def test_javacs_command_line_is_short_and_ascii_for_any_project(tmp_path, monkeypatch):
    commands = []

    def run(command, cwd, **_):
        commands.append((" ".join(command[1:]), (cwd / "arguments").read_text("utf-8")))
        return SimpleNamespace(returncode=0, stdout=b"", stderr=b"")

    monkeypatch.setattr(subprocess, "run", run)
    jars = [Path(f"C:\\李\\library-{number}.jar") for number in range(2000)]
    Compilation(Jdk(tmp_path, "21"), [], [], jars)._run_javac(tmp_path)
    ((line, arguments),) = commands
    assert line.isascii()
    assert len(line) < 1000
    assert r"C:\\李\\library-1999.jar" in arguments


def test_a_drives_colon_is_part_of_an_agents_file():
    found = FILE_SPEC.fullmatch(r"C:\my agents\a.py:Mine:depth=3")
    assert found.groups() == (r"C:\my agents\a.py", "Mine", "depth=3")


@pytest.mark.parametrize("path", [r"C:\Users\ana\a.py", r"class\ana.py"])
def test_backslashes_in_toml_are_explained(lab, path):
    with pytest.raises(InputError, match="write / for each backslash"):
        lab.read(f'agents = ["{path}"]')


@pytest.mark.parametrize("installed", ["chrome", "msedge"])
def test_export_finds_a_browser_that_is_not_on_the_path(installed, monkeypatch):
    from playwright.sync_api import Error

    def launch(channel=None, executable_path=None):
        if channel != installed:
            raise Error("It is not installed.")
        return channel

    monkeypatch.setenv("PATH", "")
    assert camera._launch(SimpleNamespace(chromium=SimpleNamespace(launch=launch))) == installed


@pytest.mark.parametrize(
    ("platform", "wall", "processor", "is_sent", "is_late", "is_out"),
    [
        ("darwin", 300, 35, False, False, False),
        ("darwin", 300, 45, False, True, False),
        ("darwin", 300, 55, False, True, True),
        ("darwin", 300, 1, True, True, True),
        ("darwin", 35, 140, False, False, False),  # Four threads.
        ("win32", 300, 31.25, False, False, False),
        ("win32", 35, 46.875, False, False, False),
        ("win32", 300, 62.5, False, True, False),
        ("win32", 300, 78.125, False, True, True),
    ],
)
def test_a_wait_for_a_core_is_not_held_against_an_agent(
    platform, wall, processor, is_sent, is_late, is_out, pretend, monkeypatch
):
    clock = SimpleNamespace(seconds=0, switches=0)
    clock.process_time = clock.thread_time = lambda: clock.seconds

    def decide():
        clock.seconds += processor / 1000
        clock.switches += 1
        if is_sent:
            lateness._exits_from_process().append("sent")
        return SimpleNamespace(action=Action.UP, milliseconds=wall)

    pretend(lateness, platform)
    monkeypatch.setattr(lateness, "time", clock)
    monkeypatch.setattr(
        psutil.Process, "num_ctx_switches", lambda _: SimpleNamespace(voluntary=clock.switches)
    )
    _, verdict = lateness.competition(decide, Limit.parse("40ms"))
    assert (verdict.late, bool(verdict.disqualification)) == (is_late, is_out)


def test_a_file_is_replaced_once_its_reader_has_closed_it(tmp_path, pretend, monkeypatch):
    path, replace, refusals = tmp_path / "results.csv", Path.replace, [2]

    def replace_unless_open(source, target):
        refusals[0] -= 1
        if refusals[0] >= 0:
            raise PermissionError(errno.EACCES, "Access is denied")
        replace(source, target)

    pretend(writing, "win32")
    monkeypatch.setattr(writing, "time", SimpleNamespace(sleep=lambda _: None))
    monkeypatch.setattr(Path, "replace", replace_unless_open)
    writing.write_whole(path, b"first")
    refusals[0] = 1000
    with pytest.raises(InputError, match="such as Excel, close it"):
        writing.write_whole(path, b"second")
    assert [each.read_bytes() for each in tmp_path.iterdir()] == [b"first"]


def test_a_port_that_windows_has_reserved_is_passed_over(monkeypatch):
    with socket.create_server(("127.0.0.1", 0)) as probe:
        reserved = probe.getsockname()[1]
    create_server = socket.create_server

    def create_unless_reserved(address, **options):
        if address[1] == reserved:
            raise PermissionError(errno.EACCES, "Forbidden by its access permissions")
        return create_server(address, **options)

    monkeypatch.setattr(socket, "create_server", create_unless_reserved)
    with launch._listen("127.0.0.1", [reserved, 0]) as listener:
        assert listener.getsockname()[1] != reserved


@pytest.mark.skipif(sys.platform == "darwin", reason="it has only one loopback address")
def test_a_port_is_not_shared_with_a_server_at_another_address():
    with socket.create_server(("127.0.0.1", 0)) as other:
        taken = other.getsockname()[1]
        with launch._listen("127.0.0.2", [taken, 0]) as listener:
            assert listener.getsockname()[1] != taken


def test_pythons_own_files_are_told_from_the_users_in_windows_layout(monkeypatch):
    packages = Path(sys.prefix, "Lib", "site-packages")
    monkeypatch.setattr(site, "getsitepackages", lambda: [sys.prefix, str(packages)])

    def is_installed(path):
        return any(map(path.is_relative_to, installed_folders()))

    assert is_installed(packages / "numpy")
    assert is_installed(Path(sys.base_exec_prefix, "DLLs", "_socket.pyd"))
    assert not is_installed(Path(sys.prefix, "my_agent.py"))


def test_a_crash_on_windows_has_the_code_that_one_can_look_up():
    assert "0xC0000005" in death_of_process(3221225477).message


@pytest.mark.long
@pytest.mark.parametrize("platform", ["win32", "darwin"])
def test_the_types_hold_on_other_systems(platform, tmp_path):
    options = ["-p", "tickscope", "--platform", platform, "--cache-dir", tmp_path]
    checked = subprocess.run([sys.executable, "-m", "mypy", *options], cwd=ROOT)
    assert checked.returncode == 0
