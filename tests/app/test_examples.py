"""`tickscope examples`."""

from pathlib import Path

from support.server import tickscope

ROOT = Path(__file__).resolve().parents[2]


def test_it_writes_the_missing_files_and_keeps_the_others(tmp_path):
    edited = tmp_path / "examples" / "my_mcts.py"
    edited.parent.mkdir()
    edited.write_text("# My work")
    done = tickscope("examples", cwd=tmp_path)
    assert edited.read_text() == "# My work"
    assert "unchanged" in done.stdout
    for name in ("examples/java/mine/Agent.java", "experiments/first.toml"):
        assert (tmp_path / name).read_bytes() == (ROOT / name).read_bytes()


def test_a_file_in_the_folders_place_gets_a_plain_message(tmp_path):
    (tmp_path / "examples").touch()
    done = tickscope("examples", tmp_path)
    assert done.returncode == 1
    assert done.stderr.startswith(f"Cannot write {tmp_path / 'examples'}")
