"""Saving replaces only what it may, and leaves links and permissions as they were."""

import os
import stat
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from support.exports import meadow
from tickscope import InputError, load_recording, play
from tickscope.arena.action_files import dump_action_file, is_action_file
from tickscope.arena.files import check_writable, refuse_to_replace, write_whole

posix_only = pytest.mark.skipif(sys.platform == "win32", reason="links, pipes and modes differ")


@pytest.fixture
def old(tmp_path):
    (tmp_path / "old").write_bytes(b"old")
    return tmp_path / "old"


@pytest.mark.parametrize("attempt", [check_writable, lambda path: write_whole(path, b"new")])
def test_a_write_protected_file_is_refused_even_to_root(old, attempt):
    old.chmod(0o444)
    with pytest.raises(InputError, match="write-protected"):
        attempt(old)
    assert old.read_bytes() == b"old"


@posix_only
def test_a_recording_is_saved_through_a_link_and_keeps_its_permissions(tmp_path):
    target, link = tmp_path / "kept" / "run.json", tmp_path / "latest.json"
    target.parent.mkdir()
    link.symlink_to("kept/run.json")
    play(meadow(2), "random").save(link)
    target.chmod(0o640)
    recording = play(meadow(5), "random")
    recording.save(link)
    assert link.is_symlink()
    assert load_recording(target).ticks == recording.ticks
    assert stat.S_IMODE(target.stat().st_mode) == 0o640
    target.chmod(0o440)
    with pytest.raises(InputError, match="write-protected"):
        recording.save(link)


@posix_only
@pytest.mark.parametrize("target", ["link", "nowhere/file"])
@pytest.mark.parametrize("attempt", [check_writable, lambda path: write_whole(path, b"new")])
def test_a_link_that_leads_nowhere_gets_a_message(tmp_path, target, attempt):
    (tmp_path / "link").symlink_to(target)
    with pytest.raises(InputError, match="link cannot be written"):
        attempt(tmp_path / "link")


@posix_only
def test_a_pipe_is_written_to_and_not_replaced(tmp_path):
    os.mkfifo(tmp_path / "pipe")
    with ThreadPoolExecutor() as pool:
        read = pool.submit((tmp_path / "pipe").read_bytes)
        write_whole(tmp_path / "pipe", b"new")
    assert read.result() == b"new"
    assert (tmp_path / "pipe").is_fifo()


def test_a_new_file_has_the_usual_permissions_and_any_legal_name(old):
    new = old.with_name("n" * (100 if sys.platform == "win32" else 255))
    write_whole(new, b"new")
    assert new.stat().st_mode == old.stat().st_mode


@posix_only
def test_writers_at_once_leave_one_whole_file_and_no_other_is_touched(old):
    old.with_name(".old.part").write_bytes(b"mine")
    contents = [bytes([number]) * 200_000 for number in range(40)]
    with ThreadPoolExecutor(8) as pool:
        list(pool.map(lambda content: write_whole(old, content), contents))
    assert old.read_bytes() in contents
    assert sorted(path.name for path in old.parent.iterdir()) == [".old.part", "old"]
    assert old.with_name(".old.part").read_bytes() == b"mine"


def test_a_full_disk_leaves_the_old_file_and_no_draft(old, monkeypatch):
    def full(_):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(InputError, match="No space left"):
        write_whole(old, b"new")
    assert list(map(Path.read_bytes, old.parent.iterdir())) == [b"old"]


@pytest.mark.parametrize("text", ["3 4\n5 6\n", "1 0 2.5 7\n2 1 3.5 8\n", "\n" * 2000 + "notes"])
def test_other_files_are_not_taken_for_action_files(old, text):
    old.write_text(text)
    with pytest.raises(InputError, match="is not an action file"):
        refuse_to_replace(old, "an action file", is_action_file)


def test_an_action_file_is_known_wherever_its_start_is_cut():
    content = dump_action_file(play(meadow(9), "random")).encode()
    assert all(is_action_file(content[:end]) for end in range(content.index(b"\n"), len(content)))
