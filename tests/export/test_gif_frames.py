"""What the command's GIF shows, frame by frame."""

import pytest
from PIL import Image, ImageChops, ImageSequence, ImageStat

from support.server import tickscope

pytestmark = pytest.mark.long

BOARD, PANEL = (0, 90, 500, 480), (620, 250, 1120, 520)


def frames_of(recording, name, *options):
    gif = recording.with_name(name)
    result = tickscope("export", recording, "--out", gif, *options)
    assert result.returncode == 0, result.stderr
    with Image.open(gif) as image:
        assert (image.size, image.info["loop"]) == ((1120, 630), 0)
        return [frame.convert("RGB") for frame in ImageSequence.Iterator(image)]


def difference(one, other, box):
    """The share of the pixels that differ by more than two palettes would."""
    apart = ImageChops.difference(one.crop(box), other.crop(box)).convert("L")
    return ImageStat.Stat(apart.point(lambda level: level > 40)).mean[0]


def test_each_frame_shows_its_own_tick(tmp_path):
    recording = tmp_path / "run.json"
    options = ["--agent=mcts-raa-ndp", "--seed=7", "--budget=300calls", "--max-ticks=6"]
    assert tickscope("play", "crypt", *options, "--save", recording).returncode == 0

    frames = frames_of(recording, "whole.gif", "--speed=4")
    assert [frame.info["duration"] for frame in frames] == [250] * 7 + [2000]
    (alone,) = frames_of(recording, "one.gif", "--first=3", "--last=3")
    for box in (BOARD, PANEL):
        same, *others = sorted(range(8), key=lambda tick: difference(frames[tick], alone, box))
        assert same == 3
        assert difference(frames[3], alone, box) < difference(frames[others[0]], alone, box) / 2
    for frame in frames:
        assert len(frame.crop(BOARD).getcolors()) > 20
