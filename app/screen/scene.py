"""What stays the same throughout a run: the game, its types and the level's scenery."""

import math
from dataclasses import replace
from pathlib import PurePath

from tickscope.app.protocol.game import Scene, ShownRule, ShownType
from tickscope.app.protocol.messages import Refusal, ShownRun
from tickscope.app.runs.run import Run
from tickscope.app.screen.board import show_sprite
from tickscope.app.screen.images import pictures_of
from tickscope.app.screen.secrets import unseen_by
from tickscope.arena.recording import Recording
from tickscope.engine import Diagnostic, GameError, InputError
from tickscope.engine.game import levels_beside
from tickscope.engine.language.description import EDGE, Description, SpriteType


def show_run(run: Run) -> ShownRun:
    entry = run.runtime.entry
    has_its_files = entry is not None and not run.runtime.differs_from_files
    return ShownRun(
        id=run.id,
        game=entry.id if entry else None,
        level=run.document.level_number if has_its_files else None,
        levels=sorted(levels_beside(entry.path)) if entry else [],
        scene=_show_scene(run.recording),
        images=pictures_of(run.recording.game, entry.path) if entry else {},
    )


def show_refusal(error: InputError) -> Refusal:
    if isinstance(error, GameError):
        return Refusal("This game cannot be played.", list(map(_public, error.diagnostics)))
    return Refusal(str(error))


def show_types(description: Description) -> list[ShownType]:
    types = description.types
    pairs = (pair for rule in description.rules for pair in rule.pairs if pair[1] != EDGE)
    colliding = {relative for pair in pairs for itype in pair for relative in types[itype].family}
    return [_show_type(kind, description, collides=kind.itype in colliding) for kind in types]


def _show_scene(recording: Recording) -> Scene:
    game, start = recording.game, recording.state_at(0)
    level, rules = game.level(recording.level), game.description.rules
    scenery = [sprite for sprite in start.sprites(hidden=True) if game.is_fixed(sprite.itype)]
    return Scene(
        width=level.width,
        height=level.height,
        block_size=level.block_size,
        types=show_types(game.description),
        scenery=[show_sprite(sprite, level.block_size) for sprite in scenery],
        name=game.name,
        goal=game.goal,
        seed=recording.seed,
        max_ticks=game.max_ticks,
        rules_text=game.source.lines(),
        level_text=level.source.lines(),
        rules=[ShownRule(rule.line, list(rule.pairs), rule.subject) for rule in rules],
        warnings=[_public(warning) for warning in (*game.warnings, *level.warnings)],
    )


def _public(diagnostic: Diagnostic) -> Diagnostic:
    """Without the folder, which is the host's own business."""
    return replace(diagnostic, file=PurePath(diagnostic.file).name)


def _show_type(kind: SpriteType, description: Description, *, collides: bool) -> ShownType:
    traits, types, seats = kind.traits, description.types, range(description.players)
    return ShownType(
        name=kind.name,
        ancestors=[types[itype].name for itype in reversed(kind.ancestors)],
        family=list(kind.family),
        sprite_class=kind.class_name,
        category=traits.category,
        image=traits.img,
        color=traits.color,
        shrink=traits.shrinkfactor if math.isfinite(traits.shrinkfactor) else 1,
        hidden=any(traits.hidden),
        hidden_from=list(filter(traits.is_hidden_from, seats)),
        invisible=all(map(traits.is_invisible_to, seats)),
        unseen_by=unseen_by(kind, description.players),
        leaf=kind.order >= 0,
        collides=collides,
        line=kind.line,
        order=kind.order,
    )
