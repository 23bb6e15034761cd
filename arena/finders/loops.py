"""Which of an agent's loops is that of its search."""

import math
from collections.abc import Collection

from tickscope.arena.probing.probe import Reading, Site, SiteCount

_MIN_SHARE = 0.15  # Of the calls of the busiest loop.


def _searching_loops(reading: Reading) -> dict[Site, SiteCount]:
    loops = {
        site: count for site, count in reading.sites.items() if site.kind == "loop" and count.steps
    }
    most = max((count.calls for count in loops.values()), default=0)
    return {site: count for site, count in loops.items() if count.calls >= _MIN_SHARE * most}


def iteration_loop(reading: Reading, estimates: Collection[float]) -> Site | None:
    """One that is seldom begun, makes most of the calls, and turns about as often as some estimate."""
    loops = _searching_loops(reading)
    most = max((count.calls for count in loops.values()), default=0)

    def misfit(site: Site) -> float:
        count = loops[site]
        ratios = [abs(math.log(count.steps / each)) for each in estimates if each > 0]
        outside = 1 - count.calls / most if most else 0
        return min(ratios, default=0) + 0.7 * math.log(max(1, count.entries)) + 2 * outside

    return min(loops, key=misfit, default=None)


def outermost_loop(reading: Reading) -> Site | None:
    """Of the loops that simulate, the one with the longest turns."""
    loops = {site: count for site, count in _searching_loops(reading).items() if count.calls}

    def rank(site: Site) -> tuple[int, float]:
        count = loops[site]
        return -count.entries, count.calls / count.steps

    return max(loops, key=rank, default=None)
