"""What players see when a node, the store or the network between them fails."""

import asyncio
import shutil
import signal
import sqlite3
from contextlib import asynccontextmanager, closing

import pytest
from websockets.exceptions import ConnectionClosed

from rejoinder_client import Refused, connect
from rejoinder_events.dice import fingerprint
from rejoinder_events.protocol import Close
from rejoinder_events.table.free_rolls import RollDice
from rejoinder_events.table.sessions import CloseSession, SessionClosed
from rejoinder_events.table.talk import Say
from rejoinder_events.updates import update_for
from rejoinder_server.store.contract import Append, Entry
from tests.support.faults import (
    A_WAKE,
    AN_APPEND,
    PATIENCE_SECONDS,
    back_up_redis,
    converged,
    disk_full_at,
    events_of,
    read_log,
    restore_redis,
    said,
    saying,
    unnoticed_by,
    until,
)
from tests.support.proxy import LossyProxy
from tests.support.redis import HOST, RedisCluster, RedisSentinel, RedisServer
from tests.support.server import LiveServer, ServerProcess, http_get, raw_socket


@pytest.fixture
def redis(tmp_path):
    with RedisServer(tmp_path / "redis") as server:
        yield server


@pytest.fixture
async def proxy(redis):
    async with LossyProxy(redis.port) as proxy:
        proxy.url = f"redis://{HOST}:{proxy.port}"
        yield proxy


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


# The store goes away, and loses nothing


async def test_play_waits_while_redis_is_dead_and_resumes_by_itself(redis):
    async with two_nodes(redis.url) as (table, gm, ansa):
        redis.kill()
        sending = await held_up(gm, ansa)
        with pytest.raises(Refused, match="cannot reach its store"):
            async with connect(ansa.link):
                pass
        await asyncio.to_thread(redis.start)
        await resumed(sending, redis.url, table, gm, ansa)


async def test_play_waits_while_redis_hangs(redis):
    async with two_nodes(redis.url) as (table, gm, ansa):
        redis.send_signal(signal.SIGSTOP)
        sending = await held_up(gm, ansa)
        redis.send_signal(signal.SIGCONT)
        await resumed(sending, redis.url, table, gm, ansa)


async def test_play_waits_while_the_memory_of_redis_is_full(redis):
    async with two_nodes(redis.url) as (table, gm, ansa):
        redis.client.config_set("maxmemory", 1)
        sending = await held_up(gm)
        redis.client.config_set("maxmemory", 0)
        await resumed(sending, redis.url, table, gm, ansa)


async def test_play_waits_while_the_disk_of_sqlite_is_full(tmp_path):
    path = tmp_path / "tables.db"
    async with two_nodes(path) as (table, gm, ansa):
        with disk_full_at(path.with_name("tables.db-wal").stat().st_size):
            sending = await held_up(gm)
        await resumed(sending, path, table, gm, ansa)


async def test_a_command_whose_reply_from_the_store_is_lost_happens_once(redis, proxy):
    async with two_nodes(proxy.url, redis.url) as (table, gm, ansa):
        proxy.lose_next_reply(to=AN_APPEND)
        await resumed(gm.send(Say("during")), redis.url, table, gm, ansa)
        assert proxy.losses == 1


async def test_a_lost_wake_only_delays_an_update(redis, proxy):
    async with two_nodes(redis.url, proxy.url) as (table, gm, ansa):
        proxy.lose_messages(A_WAKE)
        await gm.send(Say("during"))
        await until(lambda: proxy.losses)
        assert said(await converged(redis.url, table, gm, ansa)) == ["before", "during"]


async def test_play_moves_to_the_replica_that_sentinel_promotes(tmp_path):
    with RedisSentinel(tmp_path, down_after_ms=5000) as group:
        async with two_nodes(group.url) as (table, gm, ansa):
            await asyncio.to_thread(group.wait_for_replica)
            group.master.kill()
            sending = await held_up(gm, ansa)
            await resumed(sending, group.url, table, gm, ansa)


async def test_a_dead_master_of_a_cluster_holds_up_only_its_own_tables(tmp_path):
    with RedisCluster(tmp_path) as cluster:
        async with LiveServer(cluster.url) as server:
            homes = {}
            while len(homes) < 2:
                links = await server.new_table()
                homes[cluster.server_of(links.table)] = links
            (master, links), (_, other) = homes.items()
            gm = await server.seat(links.gm)
            await gm.send(Say("before"))
            async with unnoticed_by(other):
                master.kill()
                sending = await held_up(gm)
            await asyncio.to_thread(master.start)
            await resumed(sending, cluster.url, links.table, gm)


# The store goes back


@pytest.fixture
def rolled_back(redis, tmp_path):
    """Whatever is stored within this block is lost to the restore of a backup."""

    @asynccontextmanager
    async def block():
        await asyncio.to_thread(back_up_redis, redis, tmp_path / "backup.rdb")
        yield
        await asyncio.to_thread(restore_redis, redis, tmp_path / "backup.rdb")

    return block


async def publish_seed(gm, location, table):
    await gm.send(CloseSession())
    [closed] = events_of(SessionClosed, await read_log(location, table))
    return fingerprint(closed.seed)


def live_seed_hash(seat):
    session = seat.view.public.standing.session
    assert (session.number, session.open) == (1, True)
    return session.seed_hash


async def test_every_node_and_client_follows_a_backup_restored_under_them(redis, rolled_back):
    async with two_nodes(redis.url) as (table, gm, ansa):
        async with rolled_back():
            await gm.choose(gm.choices[0])
            await ansa.send(Say("lost"))
        assert said(await converged(redis.url, table, gm, ansa)) == ["before"]
        await ansa.send(Say("after"))
        assert said(await converged(redis.url, table, gm, ansa)) == ["before", "after"]


async def test_a_node_notices_another_history_of_the_same_length(redis, proxy, rolled_back):
    async with two_nodes(redis.url, proxy.url) as (table, gm, ansa):
        async with rolled_back():
            await ansa.send(Say("lost"))
            proxy.ports = ()
        await gm.choose(gm.choices[0])
        proxy.ports = (redis.port,)
        assert said(await converged(redis.url, table, gm, ansa)) == ["before"]


async def test_everyone_follows_a_replica_that_was_promoted_without_the_last_commits(redis, proxy, tmp_path):
    async with two_nodes(proxy.url) as (table, gm, ansa):
        with RedisServer(tmp_path / "replica", replicaof=f"{HOST} {redis.port}") as replica:
            await until(lambda: replica.client.info("replication")["master_link_status"] == "up")
            replica.client.replicaof("NO", "ONE")
            await ansa.send(Say("lost"))
            proxy.ports = (replica.port,)
            redis.kill()
            await resumed(gm.send(Say("during")), replica.url, table, gm, ansa)


async def test_a_published_seed_is_not_live_again_after_a_rollback(redis, rolled_back):
    async with two_nodes(redis.url) as (table, gm, ansa):
        await gm.send(RollDice("d20"))
        async with rolled_back():
            published = await publish_seed(gm, redis.url, table)
            await until(lambda: not ansa.view.public.standing.session.open)
        await ansa.send(RollDice("d20"))
        assert live_seed_hash(ansa) != published


async def test_nor_is_it_live_again_if_the_table_was_out_of_memory_meanwhile(redis, rolled_back):
    async with LiveServer(redis.url, idle_room_seconds=0) as server:
        links = await server.new_table()
        async with connect(links.gm) as gm:
            await gm.send(RollDice("d20"))
        async with rolled_back():
            async with connect(links.gm) as gm:
                published = await publish_seed(gm, redis.url, links.table)
            await until(lambda: not server.node.rooms.loaded)
        gm = await server.seat(links.gm)
        await gm.send(RollDice("d20"))
        assert live_seed_hash(gm) != published


async def test_sqlite_backs_itself_up_as_a_session_closes_and_the_copy_restores(tmp_path):
    path = tmp_path / "tables.db"
    async with two_nodes(path) as (table, gm, ansa):
        await ansa.send(RollDice("d20"))
        await gm.send(CloseSession())
        at_close = gm.view
        await until(lambda: list(tmp_path.glob("tables.db.backups/*.db")))
        await gm.send(Say("lost"))
    [backup] = tmp_path.glob("tables.db.backups/*.db")
    for file in (path, *tmp_path.glob("tables.db-*")):
        file.unlink()
    shutil.copy(backup, path)
    async with LiveServer(path) as restored:
        gm = await restored.seat(gm.link)
        assert gm.view == at_close
        await gm.send(Say("after"))
        assert said(await restored.log_of(table)) == ["before", "after"]


# One table goes wrong


@pytest.mark.parametrize(
    "body",
    [
        b"\xff not JSON",
        b'{"id":"x","at":1,"events":[{"type":"from_a_later_version"}]}',
        b'{"id":"x","at":1,"events":[{"type":"seat_removed","seat":"nobody"}]}',
    ],
    ids=["bytes", "an unknown event", "an impossible event"],
)
async def test_an_unreadable_log_closes_its_own_table_alone(store_location, body):
    async with LiveServer(store_location) as server, unnoticed_by(await server.new_table()):
        links = await server.new_table()
        gm = await server.seat(links.gm)
        [head] = await server.store.heads([links.table])
        await server.store.append([Append(links.table, head, Entry("damage", "tip", body))])
        cause = f"cannot be read at commit {head.length + 1}"
        with pytest.raises(Refused, match=cause):
            await gm.send(Say("Hello?"))
        with pytest.raises(Refused, match=cause):
            await server.seat(links.gm)


async def test_a_log_with_a_gap_holds_up_its_own_table_alone(server):
    async with unnoticed_by(await server.new_table()):
        links = await server.new_table()
        with closing(sqlite3.connect(server.location, timeout=60)) as database, database:
            database.execute("DELETE FROM log WHERE table_id = ? AND position = 2", [links.table])
        with pytest.raises(Refused, match="cannot reach its store"):
            await server.seat(links.gm)


async def test_a_fault_while_showing_a_commit_makes_everyone_start_again_from_the_log(tmp_path, monkeypatch):
    failures = [ValueError("on the node that stored it"), ValueError("on the other")]

    def faulty(*arguments):
        if failures:
            raise failures.pop()
        return update_for(*arguments)

    async with two_nodes(tmp_path / "tables.db") as (table, gm, ansa):
        monkeypatch.setattr("rejoinder_server.audience.update_for", faulty)
        await resumed(gm.send(Say("during")), tmp_path / "tables.db", table, gm, ansa)
        assert not failures


# A node goes away


@pytest.mark.parametrize("end", ["kill", "terminate"])
async def test_players_of_a_node_that_ends_in_mid_play_carry_on_at_another(redis, tmp_path, end):
    lines = [f"Line {number}" for number in range(150)]
    with ServerProcess(redis.url, tmp_path) as doomed:
        async with LiveServer(redis.url) as other, LossyProxy(doomed.port) as balancer:
            links = await other.new_table()
            async with connect(links.gm.replace(f":{other.port}/", f":{balancer.port}/")) as gm:
                sending = asyncio.gather(*(gm.send(Say(line)) for line in lines))
                await anext(gm.updates())
                balancer.ports = (other.port,)
                await asyncio.to_thread(getattr(doomed, end))
                await sending
                assert sorted(said(await converged(redis.url, links.table, gm))) == sorted(lines)


async def test_sigterm_finishes_the_command_in_flight_and_tells_clients_to_come_back(redis, tmp_path):
    with ServerProcess(redis.url, tmp_path) as server:
        links = server.new_table()
        async with raw_socket(links.gm) as gm:
            redis.client.client_pause(60_000, all=False)
            await gm.send(saying("in flight"))
            await gm.send({"type": "ping"})
            await gm.next("pong")
            ending = asyncio.create_task(asyncio.to_thread(server.terminate))
            await until(lambda: refuses_connections(server))
            redis.client.client_unpause()
            assert (await gm.next("update"))["lines"][0]["text"] == "in flight"
            with pytest.raises(ConnectionClosed) as closed:
                await gm.next()
        assert closed.value.rcvd.code == Close.RESTARTING
        assert await ending == 0
    assert not redis.client.exists(f"rejoinder:{{{links.table}}}:nodes")


def refuses_connections(server):
    try:
        http_get(server.url + "/nothing")
    except OSError:
        return True
    return False


async def test_a_drain_ends_though_the_store_hangs_and_a_client_never_answers(redis):
    async with (
        LiveServer(redis.url, drain_seconds=0.1, closing_seconds=0.1) as server,
        raw_socket((await server.new_table()).gm) as gm,
    ):
        redis.send_signal(signal.SIGSTOP)
        await gm.send(saying("never acknowledged"))
        await gm.send({"type": "ping"})
        await gm.next("pong")
        gm.socket.transport.pause_reading()
        await asyncio.wait_for(server.__aexit__(), PATIENCE_SECONDS)
        gm.socket.transport.resume_reading()
        with pytest.raises(ConnectionClosed):
            await gm.next("update", "ack")
