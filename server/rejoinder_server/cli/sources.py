"""Where `replay`, `recap`, `verify` and `import` get an export: from a file, or by way of a link."""

import re
import sys
from collections.abc import AsyncIterator, Callable, Iterator
from contextlib import asynccontextmanager, contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Option

from rejoinder_server.cli.common import Failure

if TYPE_CHECKING:
    from rejoinder_client import Seat
    from rejoinder_events.export import ExportReader
    from rejoinder_server.playback import Playback

Source = Annotated[
    str, Argument(metavar="LINK|FILE", help="A table's link, an export, or - for standard input.")
]
SeatFlag = Annotated[
    str | None,
    Option("--seat", metavar="NAME", help="Look as this player, or with `players` as everyone did."),
]
SessionFlag = Annotated[
    int | None, Option(metavar="N", min=1, help="One session. Default: the whole campaign.")
]

_BYTES_A_READ = 256 * 1024


@contextmanager
def progress(doing: str) -> Iterator[Callable[[int, int], None]]:
    """Gives `show(done, total)`. The bar is drawn on standard error, and only in a terminal."""
    from rich.console import Console
    from rich.progress import Progress

    console = Console(stderr=True)
    with Progress(
        console=console, transient=True, disable=not console.is_terminal, redirect_stdout=False
    ) as bar:
        task = bar.add_task(doing, total=None)
        yield lambda done, total: bar.update(task, completed=done, total=total or None)


def write(text: str) -> None:
    """As UTF-8 with line feeds, whatever the system's own habits."""
    sys.stdout.buffer.write(text.encode())


def is_link(source: str) -> bool:
    return bool(re.match(r"(?i)\s*https?://", source))


@asynccontextmanager
async def seat_at(link: str) -> AsyncIterator["Seat"]:
    """Unlike `connect`, this never joins the table."""
    from rejoinder_client import Seat
    from rejoinder_events.address import Link

    seat = Seat(Link.parse(link))
    try:
        await seat.channel.open()
        if seat.me.role in ("guest", "host"):
            raise Failure("That link has no seat. Use the GM's link, a player's own, or the watch link.")
        yield seat
    finally:
        await seat.channel.close()


async def download(link: str, take: Callable[[str], None]) -> None:
    from rejoinder_events.export import ExportPart, ReadExport

    async with seat_at(link) as seat:
        with progress("Fetching") as show:
            async for part in seat.ask_in_parts(ReadExport(), ExportPart):
                take(part.text)
                show(part.moment, part.last)


def feed_file(name: str, reader: "ExportReader") -> None:
    try:
        size = 0 if name == "-" else Path(name).stat().st_size
        with sys.stdin.buffer if name == "-" else Path(name).open("rb") as file, progress("Reading") as show:
            while data := file.read(_BYTES_A_READ):
                reader.feed(data)
                show(reader.size, size)
    except OSError as error:
        raise Failure(f"Cannot read {name.partition('#')[0]}: {error.strerror}.") from None


async def feed(source: str, reader: "ExportReader") -> None:
    if is_link(source):
        await download(source, lambda text: reader.feed(text.encode()))
    else:
        feed_file(source, reader)


async def playback_of(source: str, seat: str | None) -> "Playback":
    from rejoinder_events.commands import A_SPECTATOR, Viewer
    from rejoinder_events.export import ExportReader
    from rejoinder_events.limits import fold_case
    from rejoinder_server.playback import FileLog, Playback

    reader = ExportReader()
    await feed(source, reader)
    reader.finish()
    if seat is None:
        return Playback(FileLog(reader), reader.viewer)
    seats = reader.table.public.standing.seats.values()
    eyes = {fold_case(each.name): Viewer("player", each.id) for each in seats} | {"players": A_SPECTATOR}
    if fold_case(seat) not in eyes:
        raise Failure(f"Nobody called {seat} has sat at this table. Try: {', '.join(eyes)}.")
    return Playback(FileLog(reader), reader.viewer, eyes[fold_case(seat)])
