"""A simulation's reports, drawn for a terminal."""

from collections.abc import Callable, Iterable, Sequence

from rich.console import Console
from rich.padding import Padding
from rich.table import Table
from rich.text import Text

from rejoinder_events.simulation.estimates import Estimate
from rejoinder_events.simulation.trial import Bar, Report, Row
from rejoinder_server.cli.common import plain

_SIDES = (("These rules", "cyan"), ("Versus", "yellow"))
_EIGHTHS = " ▏▎▍▌▋▊▉"


def print_reports(reports: Sequence[Report]) -> None:
    console = Console(markup=False, emoji=False, highlight=False)
    for report in reports:
        runs = "1 run" if report.runs == 1 else f"{report.runs:,} runs"
        about = f"  {report.kind}, {runs}, seed {report.seed}"
        console.print(Text.assemble((plain(report.title), "bold"), (about, "dim")))
        console.print(Padding(_table(report), (0, 0, 1, 2), expand=False))
    is_compared = any(len(report.lengths[0].shares) > 1 for report in reports)
    marks = " A * marks intervals that do not overlap." if is_compared else ""
    console.print(f"Ranges are 95% confidence intervals.{marks}", style="dim")


def _table(report: Report) -> Table:
    sides = _SIDES[: len(report.lengths[0].shares)]
    width = 24 if len(sides) == 1 else 6
    table = Table(box=None, show_header=len(sides) > 1, padding=(0, 1), pad_edge=False)
    table.add_column()
    for name, colour in sides:
        table.add_column(Text(name, colour), no_wrap=True)
        table.add_column(style=colour, no_wrap=True)
    tallest = max(share for bar in report.lengths for share in bar.shares)
    sections = {
        "How it ends": _rows(report.endings, _percent, width),
        "In each run": _rows(report.counts, _number, 0),
        "Of all rolls": _rows(report.rates, _percent, width),
        "Length, in choices": [_length_row(bar, width / tallest) for bar in report.lengths],
    }
    for heading, rows in sections.items():
        if rows:
            table.add_row(Text(heading, "bold"))
        for row in rows:
            table.add_row(*row)
    return table


def _rows(rows: Iterable[Row], write: Callable[[Estimate], Text], width: int) -> list[list[Text | str]]:
    return [
        [
            f"  {row.label}{' *' if row.differs else ''}",
            *(cell for each in row.estimates for cell in (write(each), _bar(each.value * width))),
        ]
        for row in rows
    ]


def _length_row(bar: Bar, scale: float) -> list[Text | str]:
    span = f"{bar.least}{'+' if bar.most is None else '' if bar.most == bar.least else f'–{bar.most}'}"
    return [f"  {span}", *(cell for share in bar.shares for cell in (f"{share:6.1%}", _bar(share * scale)))]


def _percent(estimate: Estimate) -> Text:
    return Text.assemble(
        f"{estimate.value:6.1%}", (f" {estimate.low * 100:.1f}–{estimate.high * 100:.1f}", "dim")
    )


def _number(estimate: Estimate) -> Text:
    return Text.assemble(f"{estimate.value:6.2f}", (f" {estimate.low:.2f}–{estimate.high:.2f}", "dim"))


def _bar(cells: float) -> str:
    whole, eighths = divmod(round(cells * 8), 8)
    return ("█" * whole + _EIGHTHS[eighths]).rstrip()
