"""The page's types are those of the server's models."""

import runpy
from pathlib import Path
from typing import get_args

from tickscope.app.protocol.commands import Steering
from tickscope.app.runs.command_handler import CommandHandler

ROOT = Path(__file__).resolve().parents[1]


def test_the_pages_types_are_up_to_date():
    script = runpy.run_path(str(ROOT / "scripts" / "page_types.py"))
    written = script["TARGET"].read_text(encoding="utf-8")
    assert written == script["page_types"](), "run: make format"


def test_every_steering_command_has_its_method():
    tags = [command.__struct_config__.tag for command in get_args(Steering)]
    assert [tag for tag in tags if not hasattr(CommandHandler, tag)] == []
