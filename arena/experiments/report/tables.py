"""The report's tables. The terminal, the page, Markdown and LaTeX all show these."""

from dataclasses import replace

import pandas as pd

from tickscope.arena.experiments.experiment import AgentConfig
from tickscope.arena.experiments.report.causes import losses_by_game, losses_by_kind
from tickscope.arena.experiments.report.comparisons import AdjustedTest, Comparison, compare
from tickscope.arena.experiments.report.match_tables import match_findings, points_by_game
from tickscope.arena.experiments.report.results import Results
from tickscope.arena.experiments.report.statistics import win_rate
from tickscope.arena.experiments.report.table import BLANK, Cell, Column, ReportTable, RunGroup
from tickscope.arena.experiments.rows import FAILURES

_AGENT = Column("Agent", is_text=True)
_GAME = Column("Game", is_text=True)
_PAIR = (_AGENT, Column("Against", is_text=True))
_VERDICT = Column("Verdict", is_text=True)


def tables_of(results: Results) -> list[ReportTable]:
    """Games for one and for two have tables of their own, but for failures and budgets."""
    findings, details = _solo_tables(results.solo) if results.solo.rows else ([], [])
    matches = match_findings(results)
    findings = [*matches, *findings]
    # A class is read for its ranking. Anyone else must first know what failed.
    is_class = bool(results.experiment.students)
    ranking_end = len(matches) + bool(results.solo.rows)
    findings.insert(ranking_end if is_class else 0, _failures(results))
    details.insert(0, points_by_game(results))
    # Late moves change outcomes, so their number is a finding.
    (findings if _shows_lateness(results) else details).append(_budgets(results))
    tables = findings + [replace(table, is_detail=True) for table in details]
    return [table for table in tables if table.rows]


def _solo_tables(results: Results) -> tuple[list[ReportTable], list[ReportTable]]:
    """The findings and the details."""
    comparisons = compare(results)
    paired = [
        _paired_wins(results, comparisons),
        _clear_games(results, comparisons),
        _paired_scores(results, comparisons),
        _paired_ticks(results, comparisons),
    ]
    is_class = bool(results.experiment.students)  # Its dozens of pairs would bury the ranking.
    overall, ranking = _overall(results), _ranking(results)
    findings = [
        *([ranking, overall] if is_class else [overall, ranking, *paired]),
        losses_by_kind(results),
        _published(results),
    ]
    if results.experiment.has_matches:
        findings = [replace(each, title=f"One player: {each.title}") for each in findings]
    details = [
        _wins_by_game(results),
        losses_by_game(results),
        _means_by_game(results, "score", "Score by game", "The mean. A winner gets at least 1."),
        _means_by_game(
            results, "ticks", "Length by game", f"The mean ticks, without {_unmeasured(results)}."
        ),
        *(paired if is_class else []),
    ]
    return findings, details


def _unmeasured(results: Results) -> str:
    return "lost runs" if results.lengths_are_of_wins else "failed runs"


def _overall(results: Results) -> ReportTable:
    def row(agent: str) -> list[Cell]:
        own, passes = results.of(agent), results.passes_of(agent)
        spread = Cell(f"{100 * passes['win'].std(ddof=0):.1f}") if len(passes) > 1 else BLANK
        return [
            Cell(agent),
            _win_cell(own, digits=1),
            spread,
            Cell(f"{own['score'].mean():,.1f}"),
            _mean_cell(own["length"].mean(), digits=0),
            Cell(f"{len(own):,}"),
            _count_cell(own["status"].isin(FAILURES).sum()),
        ]

    return ReportTable(
        "overall",
        "Overall",
        "Win rates with 95% Wilson intervals, and their standard deviation from seed to seed. "
        "Score and ticks are means. A failed run counts as a loss. "
        f"The ticks leave out {_unmeasured(results)}.",
        [_AGENT, *map(Column, ["Win %", "SD", "Score", "Ticks", "Runs", "Failed"])],
        [row(agent) for agent in results.agents],
    )


def _ranking(results: Results) -> ReportTable:
    def row(agent: str) -> list[Cell]:
        own, ranked = results.of(agent), results.ranking.loc[agent].to_dict()
        return [
            Cell(agent),
            Cell(f"{ranked['rank']:.0f}"),
            Cell(f"{own['win'].sum():,} of {len(own):,}"),
            _mean_cell(ranked["score"], digits=2),
            _mean_cell(ranked["ticks_to_win"], digits=1),
        ]

    is_wanted = len(results.agents) > 1 or results.experiment.students
    return ReportTable(
        "ranking",
        "Ranking",
        "By win rate, then mean score, then the fewest mean ticks in the runs that were won. "
        "It orders these runs, and does not say whether a difference is more than noise.",
        [_AGENT, *map(Column, ["Rank", "Wins", "Score", "Ticks to win"])],
        [row(agent) for agent in results.ranking.index] if is_wanted else [],
    )


def _failures(results: Results) -> ReportTable:
    failed = results.frame[results.frame["status"].isin(FAILURES)]

    def count(agent: str, status: str, own: pd.DataFrame) -> Cell:
        key, title = f"{status}-{results.agent_numbers[agent]}", f"Failed runs of {agent}: {status}"
        return Cell.counting(RunGroup(key, title, [(row,) for row in own["row"]]))

    how, first = Column("How", is_text=True), Column("The first of them", is_text=True)
    return ReportTable(
        "failures",
        "Failed runs",
        "Each counts as a loss, with the score that it had reached.",
        [_AGENT, how, Column("Runs"), first],
        [
            [
                Cell(str(agent)),
                Cell(str(status)),
                count(str(agent), str(status), own),
                _first_failure(own),
            ]
            for (agent, status), own in failed.groupby(["agent", "status"], sort=False)
        ],
    )


def _first_failure(failed: pd.DataFrame) -> Cell:
    first = failed.iloc[0]
    place = f"{first['game']}, level {first['level']}, seed {first['seed']}, tick {first['ticks']}"
    return Cell(first["problem"], place)


def _paired_wins(results: Results, comparisons: list[Comparison]) -> ReportTable:
    return ReportTable(
        "paired-wins",
        "Is the difference more than noise?",
        "Runs are paired by game, level and seed. The difference in win rate is in points, with "
        "its own 95% interval. Won and lost count the pairs where only one of the two won. "
        "p is McNemar's exact test, with Holm's correction for the number of comparisons.",
        [*_PAIR, *map(Column, ["Difference", "Won", "Lost", "p"]), _VERDICT],
        [
            [
                Cell(each.agent),
                Cell(each.other),
                _difference_cell(each.wins),
                *_win_cells(results, each),
                Cell(each.verdict(), strong=each.wins.is_clear),
            ]
            for each in comparisons
        ],
    )


def _clear_games(results: Results, comparisons: list[Comparison]) -> ReportTable:
    return ReportTable(
        "clear-games",
        "Games where the difference is more than noise",
        "The same test on each game, corrected for all games and comparisons together.",
        [*_PAIR, _GAME, *map(Column, ["Difference", "Won", "Lost", "p"])],
        [
            [
                *map(Cell, [each.agent, each.other, game]),
                _difference_cell(test),
                *_win_cells(results, each, game),
            ]
            for each in comparisons
            for game, test in each.wins_by_game.items()
            if test.is_clear
        ],
    )


def _paired_scores(results: Results, comparisons: list[Comparison]) -> ReportTable:
    return ReportTable(
        "paired-scores",
        "Who scores more?",
        "Games score on scales of their own, so this only counts the pairs with a higher or a "
        "lower score. p is the exact sign test, with Holm's correction.",
        [*_PAIR, *map(Column, ["Higher", "Lower", "p"]), _VERDICT],
        [
            [
                Cell(each.agent),
                Cell(each.other),
                *_score_cells(results, each),
                Cell(each.score_verdict(), strong=each.scores.is_clear),
            ]
            for each in comparisons
        ],
    )


def _paired_ticks(results: Results, comparisons: list[Comparison]) -> ReportTable:
    def row(pair: Comparison) -> list[Cell]:
        sooner = f"Pairs where {pair.agent} won sooner than {pair.other}"
        later = f"Pairs where {pair.agent} won later than {pair.other}"
        return [
            Cell(pair.agent),
            Cell(pair.other),
            Cell(f"{-pair.ticks_saved:+z,.1f}"),
            *_test_cells(pair.ticks, f"ticks-{_pair_key(results, pair)}", sooner, later),
            Cell(pair.ticks_verdict(), strong=pair.ticks.is_clear),
        ]

    return ReportTable(
        "paired-ticks",
        "Who wins sooner?",
        "Only the pairs in which both won. The difference is the mean, in ticks. "
        "p is the exact sign test, with Holm's correction.",
        [*_PAIR, *map(Column, ["Difference", "Sooner", "Later", "p"]), _VERDICT],
        [row(each) for each in comparisons if each.ticks.ahead or each.ticks.behind],
    )


def _published(results: Results) -> ReportTable:
    def row(config: AgentConfig) -> list[Cell]:
        own = results.of(config.name)
        correlation = BLANK
        if isinstance(config.published, dict):
            ours = own.groupby("game")["win"].mean()
            theirs = pd.Series(config.published)[ours.index]
            published = theirs.mean()
            if len(ours) > 2 and ours.nunique() > 1 and theirs.nunique() > 1:
                correlation = Cell(f"{ours.corr(theirs):.2f}")
        else:
            published = config.published or 0
        return [Cell(config.name), _win_cell(own, 1), Cell(f"{published:.1f}"), correlation]

    return ReportTable(
        "published",
        "Beside the published figures",
        "r is Pearson's correlation of the win rates by game.",
        [_AGENT, *map(Column, ["Win %", "Published", "r"])],
        [row(config) for config in results.configs if config.published is not None],
    )


def _wins_by_game(results: Results) -> ReportTable:
    played = dict(iter(results.frame.groupby(["agent", "game"])))
    columns = [_GAME]
    rows = {game: [Cell(game)] for game in results.games}
    for config in results.configs:
        columns.append(Column(config.name))
        for game, cells in rows.items():
            own = played.get((config.name, game))
            cells.append(BLANK if own is None else _win_cell(own, digits=0))
        if isinstance(config.published, dict):
            columns.append(Column("published"))
            for game, cells in rows.items():
                cells.append(Cell(f"{config.published[game]:.0f}"))
    note = "In percent, with 95% Wilson intervals."
    return ReportTable("wins-by-game", "Win rate by game", note, columns, list(rows.values()))


def _means_by_game(results: Results, measure: str, title: str, note: str) -> ReportTable:
    column = "length" if measure == "ticks" else measure
    means = results.frame.groupby(["agent", "game"])[column].mean().to_dict()
    digits = 1 if measure == "score" else 0

    def cell(agent: str, game: str) -> Cell:
        return _mean_cell(means[agent, game], digits) if (agent, game) in means else BLANK

    return ReportTable(
        f"{measure}-by-game",
        title,
        note,
        [_GAME, *map(Column, results.agents)],
        [[Cell(game), *(cell(agent, game) for agent in results.agents)] for game in results.games],
    )


def _shows_lateness(results: Results) -> bool:
    return results.is_timed or results.has_late_moves


def _budgets(results: Results) -> ReportTable:
    def row(config: AgentConfig) -> list[Cell]:
        own = results.of(config.name)
        moves = int(own["ticks"].sum())
        cells = [
            Cell(config.name),
            Cell(config.budget),
            Cell(f"{moves:,}"),
            Cell(f"{own['calls'].sum() / moves:,.0f}") if moves else BLANK,
            _count_cell(own["overruns"].sum()),
        ]
        disqualified = (own["status"] == "disqualified").sum()
        lateness = [_count_cell(own["late"].sum()), _count_cell(disqualified)]
        return cells + lateness if _shows_lateness(results) else cells

    headings = ["Budget", "Moves", "Calls a move", "Overruns"]
    note = "An overrun is a move that used a quarter more than its budget."
    if _shows_lateness(results):
        headings += ["Late moves", "Disqualified"]
        note += " A late move is played as NIL, and one that is a quarter late ends the run."
    if results.is_timed:
        note += " Waiting for a busy core can make a move overrun without making it late."
    columns = [_AGENT, *map(Column, headings)]
    return ReportTable(
        "budgets", "Use of the budget", note, columns, list(map(row, results.configs))
    )


def _win_cell(runs: pd.DataFrame, digits: int) -> Cell:
    return Cell.percentage(win_rate(int(runs["win"].sum()), len(runs)), digits)


def _mean_cell(mean: float, digits: int) -> Cell:
    return BLANK if pd.isna(mean) else Cell(f"{mean:,.{digits}f}")


def _count_cell(count: int) -> Cell:
    return Cell(f"{count:,}", strong=bool(count))


def _difference_cell(test: AdjustedTest) -> Cell:
    difference = test.tally.difference
    interval = f"{100 * difference.low:+.1f} to {100 * difference.high:+.1f}"
    return Cell(f"{100 * difference.value:+.1f}", interval)


def _win_cells(results: Results, pair: Comparison, game: str | None = None) -> list[Cell]:
    key, title, test = f"wins-{_pair_key(results, pair)}", "Pairs", pair.wins
    if game is not None:
        key += f"-game-{results.game_numbers[game]}"
        title, test = f"Pairs in {game}", pair.wins_by_game[game]
    ahead = f"{title} where {pair.agent} won and {pair.other} lost"
    behind = f"{title} where {pair.agent} lost and {pair.other} won"
    return _test_cells(test, key, ahead, behind)


def _score_cells(results: Results, pair: Comparison) -> list[Cell]:
    ahead = f"Pairs where {pair.agent} scored higher than {pair.other}"
    behind = f"Pairs where {pair.agent} scored lower than {pair.other}"
    return _test_cells(pair.scores, f"scores-{_pair_key(results, pair)}", ahead, behind)


def _pair_key(results: Results, pair: Comparison) -> str:
    return f"{results.agent_numbers[pair.agent]}-{results.agent_numbers[pair.other]}"


def _test_cells(test: AdjustedTest, key: str, ahead_title: str, behind_title: str) -> list[Cell]:
    ahead = RunGroup(f"{key}-ahead", ahead_title, test.ahead)
    behind = RunGroup(f"{key}-behind", behind_title, test.behind)
    p = "<0.001" if test.p < 0.001 else f"{test.p:.3f}"
    return [Cell.counting(ahead), Cell.counting(behind), Cell(p)]
