"""One table on two nodes, where a line is said before a fault, one during it and one after."""

import asyncio
from contextlib import asynccontextmanager

from rejoinder_events.table.talk import Say
from tests.support.faults import (
    converged,
    said,
    until,
)
from tests.support.server import LiveServer


@asynccontextmanager
async def two_nodes(location, second_location=None, **limits):
    """A table with its GM on one node and Ansa on the other."""
    async with (
        LiveServer(location, **limits) as first,
        LiveServer(second_location or location, **limits) as second,
    ):
        links = await first.new_table()
        gm, ansa = await first.seat(links.gm), await second.seat(links.invite, name="Ansa")
        await gm.send(Say("before"))
        await until(lambda: gm.view.public == ansa.view.public and len(gm.present) == len(ansa.present) == 2)
        yield links.table, gm, ansa


async def held_up(seat, *others):
    """Say a line while the store is away: everyone is told, and nothing is acknowledged or shown."""
    views = [each.view for each in (seat, *others)]
    sending = asyncio.create_task(seat.send(Say("during")))
    await until(lambda: all(each.store_away for each in (seat, *others)))
    assert not sending.done()
    assert [each.view for each in (seat, *others)] == views
    return sending


async def resumed(sending, location, table, *seats):
    await sending
    await until(lambda: not any(seat.store_away for seat in seats))
    await seats[-1].send(Say("after"))
    assert said(await converged(location, table, *seats)) == ["before", "during", "after"]
