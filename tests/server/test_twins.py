"""The twin test, over sockets: what a returning player is sent does not depend on any secret."""

import pytest

from rejoinder_events.protocol import Ask
from rejoinder_events.queries import ReadChronicle
from rejoinder_server.tables import create_table, entry_of
from tests.support.server import raw_socket
from tests.support.twins import played_twins


async def sent_on_return(server, log, table, key):
    keys = await create_table(server.store, history=list(map(entry_of, log)), state=table)
    async with raw_socket(f"{server.url}/#{keys.table}.{key}") as socket:
        page = socket.welcome["page"]
        while page["earlier"]:
            await socket.send(Ask("older", ReadChronicle(page["earlier"])))
            page = (await socket.next("answer"))["data"]
        return [frame for frame in socket.frames if not frame.startswith('{"type":"presence"')]


@pytest.mark.parametrize("seed", range(4))
async def test_twins_send_the_same_welcome_and_chronicle(server, seed):
    twins = played_twins(seed, steps=300)
    assert len(twins.logs[0]) != len(twins.logs[1])
    one, other = [
        await sent_on_return(server, log, table, twins.player_key)
        for log, table in zip(twins.logs, twins.tables, strict=True)
    ]
    assert len(one) > 1
    assert one == other
