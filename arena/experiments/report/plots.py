"""Blank & Sander's box plots: how an agent's means vary from one pass over the levels to the next."""

import io
import textwrap
import threading
import warnings
from dataclasses import dataclass

from matplotlib import rc_context
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator

from tickscope.arena.experiments.report.results import Results

_INK, _GRID, _ACCENT = "#20242b", "#d9dce1", "#4f46e5"
_ON_PAGE = {_INK: "currentColor", _GRID: "var(--line)", _ACCENT: "var(--accent)"}
_MEASURES = {"win": "Win %", "score": "Mean score", "length": "Mean ticks"}
_NAME_WIDTH = 30  # Characters a line.

_settings_lock = threading.Lock()  # Matplotlib's settings are global, and the server has threads.


@dataclass(frozen=True)
class BoxPlots:
    svg: str
    pdf: bytes

    @property
    def inline(self) -> str:
        """As an element of a page, in that page's colours."""
        svg = self.svg[self.svg.index("<svg") :]
        for colour, variable in _ON_PAGE.items():
            svg = svg.replace(f": {colour}", f": {variable}")
        return svg


def box_plots(results: Results) -> BoxPlots | None:
    """None until some agent has two whole passes."""
    agents = [agent for agent in results.agents if len(results.passes_of(agent)) > 1]
    if not agents:
        return None
    svg, pdf = io.StringIO(), io.BytesIO()
    with (
        _settings_lock,
        warnings.catch_warnings(),
        rc_context(
            {
                "font.size": 8.5,
                "text.parse_math": False,  # A name may hold a dollar sign.
                "svg.fonttype": "none",
                "svg.hashsalt": "tickscope",
                "pdf.fonttype": 42,  # Publishers refuse the default, Type 3.
            }
        ),
    ):
        warnings.filterwarnings("ignore", "Glyph .* missing")  # A browser has its own fonts.
        figure = _draw(results, agents)
        unsigned = dict.fromkeys(["Date", "Creator", "Format", "Type"])
        figure.savefig(svg, format="svg", transparent=True, metadata=unsigned)
        figure.savefig(pdf, format="pdf", metadata={"CreationDate": None})
    return BoxPlots(svg.getvalue(), pdf.getvalue())


def _draw(results: Results, agents: list[str]) -> Figure:
    names = [textwrap.fill(agent, _NAME_WIDTH, max_lines=3, placeholder="…") for agent in agents]
    row_height = 0.22 + 0.14 * max(name.count("\n") + 1 for name in names)
    figure = Figure(figsize=(10, 0.6 + row_height * len(agents)), layout="constrained")
    panels = figure.subplots(1, len(_MEASURES), sharey=True)
    for panel, (measure, label) in zip(panels, _MEASURES.items(), strict=True):
        scale = 100 if measure == "win" else 1
        panel.boxplot(
            [scale * results.passes_of(agent)[measure].dropna() for agent in agents],
            orientation="horizontal",
            widths=0.55,
            manage_ticks=False,
            showmeans=True,
            boxprops={"color": _ACCENT, "linewidth": 1.2},
            medianprops={"color": _INK, "linewidth": 1.6},
            whiskerprops={"color": _ACCENT},
            capprops={"color": _ACCENT},
            meanprops={"marker": "o", "markersize": 4, "mfc": _ACCENT, "mec": _ACCENT},
            flierprops={"marker": "+", "markersize": 5, "mec": _INK},
        )
        panel.set_xlabel(label, color=_INK)
        panel.xaxis.set_major_locator(MaxNLocator(5))
        panel.ticklabel_format(axis="x", style="plain", useOffset=False)
        panel.grid(axis="x", color=_GRID, linewidth=0.6)
        panel.tick_params(length=0, colors=_INK)
        panel.spines[:].set_color(_GRID)
    panels[0].set_yticks(range(1, len(agents) + 1), names)
    panels[0].set_ylim(len(agents) + 0.6, 0.4)
    return figure
