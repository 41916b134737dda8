"""`rejoinder play`."""

import sys
from typing import Annotated

from typer import Argument, Option, prompt

from rejoinder_server.cli.common import Failure, run


def play(
    link: Annotated[str, Argument(metavar="LINK", help="A GM, invite, personal or watch link, in quotes.")],
    name: Annotated[str | None, Option(help="Your name, for an invite link.")] = None,
) -> None:
    """Play, run or watch a table in the terminal."""
    from rejoinder_events.address import Link

    Link.parse(link)
    if not (sys.stdin.isatty() and sys.stdout.isatty()):
        raise Failure("`play` needs a terminal. For a script, use the Python client.")
    run(_play(link, name))


async def _play(link: str, name: str | None) -> None:
    from rejoinder_client import Seat
    from rejoinder_client.terminal.app import TableApp
    from rejoinder_events.address import Link
    from rejoinder_events.commands import A_GUEST

    seat = Seat(Link.parse(link))
    try:
        await seat.channel.open()
        if seat.me == A_GUEST:
            await seat.join(name or prompt("Your name"))
            print(f"Come back to this seat with your own link:\n\n  rejoinder play '{seat.link}'\n")
        failure = await TableApp(seat).run_async()
    finally:
        await seat.channel.close()
    if failure:
        raise failure
