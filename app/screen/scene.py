"""What stays the same throughout a run: the game, its types and the level's scenery."""

from dataclasses import asdict
from pathlib import PurePath

from tickscope.app.runs.run import Run
from tickscope.app.screen.board import sprites_json
from tickscope.app.screen.images import images_json
from tickscope.arena.evidence.plain import Json, figure
from tickscope.arena.recording import Recording
from tickscope.engine import Diagnostic, Game
from tickscope.engine.game import levels_beside
from tickscope.engine.language.description import EDGE, Description, SpriteType


def run_json(run: Run) -> Json:
    entry = run.runtime.entry
    has_its_files = entry is not None and not run.runtime.differs_from_files
    return {
        "type": "run",
        "id": run.id,
        "game": entry.id if entry else None,
        "level": run.document.level_number if has_its_files else None,
        "levels": sorted(levels_beside(entry.path)) if entry else [],
        "scene": scene_json(run.recording),
        "images": images_json(run.recording.game, entry.path) if entry else {},
    }


def scene_json(recording: Recording) -> Json:
    game, start = recording.game, recording.state_at(0)
    level = game.level(recording.level)
    scenery = [sprite for sprite in start.sprites(hidden=True) if game.is_fixed(sprite.itype)]
    return {
        "name": game.name,
        "goal": game.goal,
        "seed": recording.seed,
        "width": level.width,
        "height": level.height,
        "block_size": level.block_size,
        "types": types_json(game),
        "scenery": sprites_json(scenery, level.block_size),
        "rules_text": game.source.lines(),
        "level_text": level.source.lines(),
        "rules": [
            {"line": rule.line, "pairs": rule.pairs, "subject": rule.subject}
            for rule in game.description.rules
        ],
        "warnings": [diagnostic_json(warning) for warning in (*game.warnings, *level.warnings)],
    }


def diagnostic_json(diagnostic: Diagnostic) -> Json:
    """Without the folder, which is the host's own business."""
    return asdict(diagnostic) | {"file": PurePath(diagnostic.file).name}


def types_json(game: Game) -> list[Json]:
    return described_types_json(game.description)


def described_types_json(description: Description) -> list[Json]:
    types = description.types
    pairs = (pair for rule in description.rules for pair in rule.pairs if pair[1] != EDGE)
    colliding = {relative for pair in pairs for itype in pair for relative in types[itype].family}
    return [_type_json(kind, types, collides=kind.itype in colliding) for kind in types]


def _type_json(kind: SpriteType, types: tuple[SpriteType, ...], *, collides: bool) -> Json:
    traits = kind.traits
    shrink = figure(traits.shrinkfactor)
    return {
        "name": kind.name,
        "ancestors": [types[itype].name for itype in reversed(kind.ancestors)],
        "family": kind.family,
        "sprite_class": kind.class_name,
        "category": traits.category,
        "image": traits.img,
        "color": traits.color,
        "shrink": shrink if isinstance(shrink, float) else 1,
        "hidden": traits.hidden,
        "invisible": traits.invisible,
        "leaf": kind.order >= 0,
        "collides": collides,
        "line": kind.line,
        "order": kind.order,
    }
