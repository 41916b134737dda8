"""The `rejoinder` command. Each subcommand imports what it needs when run, so that `--help` stays quick."""

import atexit
import gc
import sys
from collections.abc import Callable
from io import TextIOWrapper

from typer import Typer

from rejoinder_server.cli import check, copies, demo, odds, play, replay, serve, simulate, statblock, tables
from rejoinder_server.cli.common import EnvironmentCommand, reporting_failures

app = Typer(
    help="A live referee for the talking scenes of tabletop role-playing games.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
)

COMMANDS: list[Callable[..., None]] = [
    serve.serve,
    tables.new,
    tables.tables,
    check.check,
    statblock.statblock,
    play.play,
    simulate.simulate,
    demo.demo,
    replay.replay,
    replay.recap,
    copies.export,
    copies.import_,
    replay.verify,
]

for command in COMMANDS:
    app.command(command.__name__.rstrip("_"), cls=EnvironmentCommand)(command)
app.add_typer(odds.odds, name="odds")


def main() -> None:
    atexit.register(gc.freeze)  # The collections at exit would take a tenth of a short command's time.
    if isinstance(sys.stdout, TextIOWrapper):
        # Left alone, Windows writes a redirected output in a code page that lacks most characters.
        sys.stdout.reconfigure(encoding="utf-8", errors="replace", newline="\n")
    with reporting_failures():
        app()
