"""Tables leave memory and return. Snapshots make that quick, and never change what returns."""

import asyncio

import pytest
from msgspec.structs import replace

from rejoinder_events.engine.fold import fold
from rejoinder_events.protocol.messages import Page
from rejoinder_events.protocol.queries import ReadChronicle
from rejoinder_events.table.cards import ShowCard
from rejoinder_events.table.cast import SaveDossier
from rejoinder_events.table.free_rolls import RollDice
from rejoinder_events.table.sessions import CloseSession, SessionClosed
from rejoinder_events.table.talk import Say
from rejoinder_server.history import checkpoints, table_log
from rejoinder_server.history.checkpoints import CHECKPOINT_EVERY, read_label, read_snapshot
from rejoinder_server.history.copies import import_table
from rejoinder_server.history.table_log import LogRolledBack, TableLog
from rejoinder_server.history.tables import entry_of
from rejoinder_server.store.contract import Head
from tests.support.faults import events_of, shows, until
from tests.support.logs import eventually
from tests.support.past import export_of, read
from tests.support.server import LiveServer
from tests.support.tabletop import Tabletop

HOURS = 60 * 60 * 1000


@pytest.fixture
async def server(store_location):
    quick = {"sweep_seconds": 0.02, "idle_room_seconds": 0.05, "rate": 100_000}
    async with LiveServer(store_location, hello_seconds=90, **quick) as live:
        yield live


async def long_table(server):
    """Out of memory, with two snapshots and some commits after them."""
    links = await server.new_table()
    gm = await server.seat(links.gm)
    for _ in range(20):
        await gm.choose(gm.choices[0])
    await asyncio.gather(*(gm.send(Say(f"Line {number}")) for number in range(2 * CHECKPOINT_EVERY)))
    await eventually(lambda: server.store.checkpoints(links.table, CHECKPOINT_EVERY))
    await leave(server, gm)
    return links


async def leave(server, seat):
    await seat.channel.close()
    await until(lambda: not server.node.rooms.loaded)


async def comes_back_whole(server, links):
    gm, table = await server.seat(links.gm), fold(await server.log_of(links.table))
    return shows(gm, table) and server.node.rooms.loaded[links.table].views.table == table


async def test_an_idle_table_leaves_memory_and_returns_from_its_snapshot(server, monkeypatch):
    links, folded, applied = await long_table(server), [], table_log.applied
    monkeypatch.setattr(table_log, "applied", lambda *step: folded.append(step[-1]) or applied(*step))
    assert await comes_back_whole(server, links)
    assert min(folded) == 2 * CHECKPOINT_EVERY + 1


async def test_a_table_returns_for_its_next_session_with_nothing_to_fold(server, monkeypatch):
    links = await long_table(server)
    gm = await server.seat(links.gm)
    await gm.send(RollDice("d6"))
    last = read_label((await server.store.checkpoints(links.table))[-1])
    assert len(await server.log_of(links.table)) + 1 < last.snapshot_due
    await gm.send(CloseSession())
    length = len(await server.log_of(links.table))
    await eventually(lambda: server.store.checkpoints(links.table, length - 1))
    await leave(server, gm)
    folded, applied = [], table_log.applied
    monkeypatch.setattr(table_log, "applied", lambda *step: folded.append(step[-1]) or applied(*step))
    assert await comes_back_whole(server, links)
    assert folded == []


async def test_a_table_stays_in_memory_while_anyone_is_there(server):
    occupied, idle = await server.new_table(), await server.new_table()
    await server.seat(occupied.watch)
    room = server.node.rooms.loaded[occupied.table]
    await (await server.seat(idle.gm)).channel.close()
    await until(lambda: idle.table not in server.node.rooms.loaded)
    assert server.node.rooms.loaded == {occupied.table: room}


SPOILINGS = {
    "of another history": lambda at, data, older: (replace(at, head=replace(at.head, tip="other")), data),
    "past the end of the log": lambda at, data, older: (replace(at, head=Head(10_000, at.head.tip)), data),
    "of an earlier length": lambda at, data, older: (at, older),
    "with one word changed": lambda at, data, older: (at, data.replace(b"Caravan", b"Carapan")),
    "cut short": lambda at, data, older: (at, data[:100]),
    "that is empty": lambda at, data, older: (at, b""),
}


@pytest.mark.parametrize("spoiling", [*SPOILINGS, "that is missing", "of another format"])
async def test_the_log_rebuilds_a_snapshot(server, spoiling, monkeypatch):
    links, store = await long_table(server), server.store
    checkpoint, data = await store.snapshot(links.table, 10_000)
    _, older = await store.snapshot(links.table, CHECKPOINT_EVERY)
    if spoiling == "that is missing":
        await store.drop_snapshots(links.table)
    elif spoiling == "of another format":
        monkeypatch.setattr(checkpoints, "SNAPSHOT_FORMAT", checkpoints.SNAPSHOT_FORMAT + 1)
    else:
        await store.save_snapshot(links.table, *SPOILINGS[spoiling](checkpoint, data, older))
    spoilt = await store.snapshot(links.table, 10_000)
    assert await comes_back_whole(server, links)
    assert await store.snapshot(links.table, 10_000) != spoilt
    rebuilt, data = await store.snapshot(links.table, 10_000)
    assert rebuilt.head == checkpoint.head
    assert read_snapshot(rebuilt.head, data) == fold(
        (await server.log_of(links.table))[: rebuilt.head.length]
    )


async def test_the_snapshots_of_a_large_table_take_no_more_room_than_its_log(server):
    tabletop = Tabletop()
    for number in range(10):
        tabletop.send(SaveDossier(tabletop.add(f"Guard {number}"), tabletop.random.randbytes(10_000).hex()))
    for number in range(12 * CHECKPOINT_EVERY):
        tabletop.send(Say(f"Line {number}"))
    store, table = server.store, (await server.table_from(tabletop)).table
    log = TableLog(store, table)
    await log.state_at()
    lengths = [checkpoint.head.length for checkpoint in await store.checkpoints(table)]
    sizes = [len((await store.snapshot(table, length))[1]) for length in lengths]
    assert len(lengths) == 12
    assert 0 < sum(sizes) < sum(len(entry.body) for entry in await store.read(table, 0, 10_000))
    for length in (lengths[sizes.index(0)], lengths[-1] + 3):
        assert (await log.state_at(length))[1] == fold(tabletop.log[:length])


async def test_a_state_that_was_read_without_its_journals_is_never_saved_as_a_snapshot(server):
    tabletop = Tabletop()
    for number in range(3 * CHECKPOINT_EVERY):
        tabletop.send(ShowCard("clue", f"Clue {number}") if number % 20 == 0 else Say(f"Line {number}"))
    log = TableLog(server.store, (await server.table_from(tabletop)).table)
    await log.forget_checkpoints()
    await log.state_at(CHECKPOINT_EVERY)
    whole = fold(await server.log_of(log.table))
    _, partial = await log.state_at(with_journals=False)
    assert partial.journals != whole.journals
    assert replace(partial, journals=whole.journals) == whole
    assert (await log.state_at())[1] == whole


async def test_very_short_sessions_leave_one_spare_snapshot_and_not_one_each(server):
    tabletop, closes = Tabletop(), {}
    for number in range(10):
        tabletop.send(SaveDossier(tabletop.add(f"Guard {number}"), tabletop.random.randbytes(1_000).hex()))
    for _ in range(100):
        tabletop.send(RollDice("d6"))
        tabletop.send(CloseSession())
        closes[len(tabletop.log)] = tabletop.table
    store, table = server.store, (await server.table_from(tabletop)).table
    log, entries = TableLog(store, table), await store.read(table, 0, 10_000)
    for length, state in closes.items():
        await log.save_checkpoint(Head(length, entries[length - 1].tip), state)
    sizes = [len((await store.snapshot(table, length))[1]) for length in closes]
    assert sizes[-1] > 0
    assert sum(sizes[:-1]) < sum(len(entry.body) for entry in entries)
    assert [(await log.state_at(length))[1] for length in closes] == [*closes.values()]
    assert len(await store.checkpoints(table)) == len(closes)


async def test_an_import_is_left_with_the_checkpoints_that_its_log_folds_to(server):
    tabletop = Tabletop()
    for number in range(2 * CHECKPOINT_EVERY):
        tabletop.send(Say(f"Line {number}") if number % 2 else RollDice("d6"))
    tabletop.send(CloseSession())
    table = (await import_table(server.store, read(export_of(tabletop.log), for_import=True))).table
    log = await server.log_of(table)
    for length in (CHECKPOINT_EVERY, 2 * CHECKPOINT_EVERY, len(log)):
        checkpoint, data = await server.store.snapshot(table, length)
        assert read_snapshot(checkpoint.head, data) == fold(log[:length])


async def test_a_damaged_checkpoint_does_not_change_a_page_of_the_chronicle(server):
    links = await long_table(server)
    gm = await server.seat(links.gm)
    page = await gm.ask(ReadChronicle(100), Page)
    await leave(server, gm)
    checkpoint, data = await server.store.snapshot(links.table, CHECKPOINT_EVERY)
    await server.store.save_snapshot(links.table, replace(checkpoint, label=b"{"), data)
    assert await (await server.seat(links.gm)).ask(ReadChronicle(100), Page) == page


async def test_a_read_never_joins_two_histories(server):
    links = await long_table(server)
    log = await server.log_of(links.table)
    reading = TableLog(server.store, links.table).commits()
    await anext(reading)
    await server.store.delete(links.table)
    await server.store.create(links.table, [entry_of(commit) for commit in log])
    with pytest.raises(LogRolledBack):
        [commit async for commit in reading]


def let_time_pass(server, milliseconds):
    now = server.node.services.now
    server.node.services.now = lambda: now() + milliseconds


async def rolling_gm(server):
    links = await server.new_table()
    gm = await server.seat(links.gm)
    await gm.send(RollDice("d20"))
    return links, gm


async def test_a_session_closes_after_six_idle_hours_and_publishes_its_seed(server):
    links, gm = await rolling_gm(server)
    room = server.node.rooms.loaded[links.table]
    seed = room.views.table.vault.seed
    let_time_pass(server, 5 * HOURS)
    room.close_idle_session()
    await gm.send(Say("Still here."))
    assert gm.view.public.standing.session.open
    let_time_pass(server, 7 * HOURS)
    await until(lambda: not gm.view.public.standing.session.open)
    assert [closed.seed for closed in events_of(SessionClosed, await server.log_of(links.table))] == [seed]


async def test_a_session_left_open_closes_before_anyone_rolls_in_it_again(server):
    links, gm = await rolling_gm(server)
    await leave(server, gm)
    let_time_pass(server, 7 * 24 * HOURS)
    gm = await server.seat(links.gm)
    await gm.send(RollDice("d20"))
    assert gm.view.public.standing.session.number == 2


async def test_a_node_that_is_behind_does_not_close_a_session_in_which_another_has_played(server):
    links, gm = await rolling_gm(server)
    async with LiveServer(server.location, sweep_seconds=3600) as behind:
        room = await behind.node.rooms.open(links.table)
        await gm.send(Say("Still here."))
        let_time_pass(behind, 7 * HOURS)
        room.close_idle_session()
        assert room.busy
        await until(lambda: not room.busy)
    assert not events_of(SessionClosed, await server.log_of(links.table))
