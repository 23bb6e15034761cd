"""The games that come with tickscope."""

from functools import cache

from tickscope.engine.catalogue import BUNDLED, Catalogue


@cache
def bundled_games(players=None):
    """By name: all of them, or those for that many players."""
    games = (entry.load() for entry in Catalogue().entries if entry.collection == BUNDLED)
    return {game.name: game for game in games if players in (None, game.players)}
