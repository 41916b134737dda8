"""Clients that misbehave. Another table always plays on and notices nothing, and no error is logged."""

import asyncio
import json
import logging
import socket
from contextlib import AsyncExitStack, asynccontextmanager, suppress
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec import to_builtins
from websockets.exceptions import ConnectionClosed
from websockets.frames import CloseCode, Frame, Opcode

from rejoinder_client import Refused, connect
from rejoinder_events.address import Link
from rejoinder_events.commands import THE_GM, Command, Query
from rejoinder_events.kinds import concrete, tag_of
from rejoinder_events.protocol import ClientMessage, Close, Denial
from rejoinder_events.queries import NewTable, TableKeys
from rejoinder_events.table.links import ReplaceLink
from rejoinder_events.table.talk import Say
from rejoinder_events.views import view_of
from rejoinder_server import wire
from rejoinder_server.settings import Limits
from tests.support.any_command import Author
from tests.support.faults import request, said, saying, unnoticed_by, until
from tests.support.random_play import founded
from tests.support.server import LiveServer, raw_socket

UNLIMITED_RATE = {"burst": 10**9}
HANDSHAKE = (
    b"GET /ws HTTP/1.1\r\nHost: localhost\r\nUpgrade: websocket\r\nConnection: Upgrade\r\n"
    b"Sec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\nSec-WebSocket-Version: 13\r\n\r\n"
)


@pytest.fixture
async def serve(tmp_path, caplog):
    """Starts a server with these limits, and gives it with a table's links."""
    async with AsyncExitStack() as stack:

        async def start(**limits):
            server = await stack.enter_async_context(LiveServer(tmp_path / "tables.db", **limits))
            await stack.enter_async_context(unnoticed_by(await server.new_table()))
            return server, await server.new_table()

        yield start
    assert [record for record in caplog.get_records("call") if record.levelno >= logging.ERROR] == []


@asynccontextmanager
async def tcp(server, sending=b""):
    reader, writer = await asyncio.open_connection("127.0.0.1", server.port)
    writer.write(sending)
    try:
        yield reader, writer
    finally:
        writer.transport.abort()


async def read_until_dropped(reader):
    data = b""
    with suppress(ConnectionError):
        async with asyncio.timeout(90):
            while chunk := await reader.read(65536):
                data += chunk
    return data


def masked(opcode, data=b"", fin=True):
    return Frame(opcode, data, fin).serialize(mask=True)


def hello(link):
    link = Link.parse(link)
    return masked(Opcode.TEXT, json.dumps({"type": "hello", "table": link.table, "key": link.key}).encode())


async def close_code(raw):
    with pytest.raises(ConnectionClosed) as closed:
        await raw.next()
    return closed.value.rcvd and closed.value.rcvd.code


# Too slow


async def test_a_client_that_stops_reading_is_dropped_and_its_own_table_plays_on(serve):
    server, links = await serve(unsent_bytes=200_000, **UNLIMITED_RATE)
    gm = await server.seat(links.gm)
    audience = server.node.rooms.loaded[links.table].audience
    async with tcp(server, HANDSHAKE + hello(links.watch)) as (_, writer):
        writer.transport.pause_reading()
        await until(lambda: len(audience.everyone()) == 2)
        # The kernel would otherwise take megabytes before the server had to hold any.
        stalled = audience.everyone()[-1].connection._transport.get_extra_info("socket")
        stalled.setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, 4096)
        for _ in range(1000):
            await gm.send(Say("word " * 400))
            if len(audience.everyone()) == 1:
                break
        assert [visitor.viewer for visitor in audience.everyone()] == [gm.me]


@pytest.mark.parametrize(
    "opening",
    [b"", HANDSHAKE[:40], HANDSHAKE, HANDSHAKE + hello("http://a/#table.key")[:-1]],
    ids=["silent", "half a handshake", "no hello", "half a hello"],
)
async def test_a_client_that_never_introduces_itself_is_dropped(serve, opening):
    server, _ = await serve()
    async with tcp(server, opening) as (reader, _):
        await until(lambda: len(server.node.connections.all()) == 2)
        [stranger] = set(server.node.connections.all()) - server.node.connections.introduced
        stranger.sweep(Limits().hello_seconds + 1)
        assert b"welcome" not in await read_until_dropped(reader)
    await until(lambda: len(server.node.connections.all()) == 1)


async def test_a_crowd_of_silent_connections_cannot_keep_a_player_out(serve):
    server, links = await serve(unintroduced_sockets=20, hello_seconds=600)
    async with AsyncExitStack() as crowd:
        readers = [(await crowd.enter_async_context(tcp(server)))[0] for _ in range(100)]
        await (await server.seat(links.gm)).send(Say("I got in."))
        await asyncio.gather(*map(read_until_dropped, readers[:80]))
        assert len(server.node.connections.all()) <= 22


async def test_a_client_that_answers_no_ping_is_closed(serve):
    server, links = await serve()
    async with tcp(server, HANDSHAKE + hello(links.watch)) as (reader, _):
        await reader.readuntil(b"welcome")
        [silent] = server.node.rooms.loaded[links.table].audience.everyone()
        for _ in range(60):
            silent.connection.sweep(1)
        sent = await read_until_dropped(reader)
    assert Frame(Opcode.PING, b"").serialize(mask=False) in sent
    assert sent.endswith(b"No answer to a ping.")


# Too much


@pytest.mark.parametrize(
    "frame",
    [
        masked(Opcode.TEXT, b'{"type":"ping"}'),
        masked(Opcode.TEXT, b"?"),
        masked(Opcode.TEXT, json.dumps(saying("Again!")).encode()),
        masked(Opcode.TEXT, b'{"type":"ask","id":"a","query":{"type":"read_chronicle"}}'),
        masked(Opcode.TEXT, fin=False) + masked(Opcode.CONT, fin=False) * 9 + masked(Opcode.CONT),
        masked(Opcode.PING),
    ],
    ids=["heartbeats", "nonsense", "commands", "questions", "empty fragments", "pings"],
)
async def test_a_flood_is_cut_off(serve, frame):
    server, links = await serve()
    async with tcp(server, HANDSHAKE + hello(links.gm)) as (reader, writer):
        await reader.readuntil(b"welcome")
        [flooder] = server.node.rooms.loaded[links.table].audience.everyone()
        writer.write(frame * 10_000)
        await read_until_dropped(reader)
    assert flooder.connection.allowance > -3 * Limits().burst, "It was parsed long after it was cut off."
    await until(lambda: len(server.node.connections.all()) == 1)


async def test_commands_past_the_limit_are_refused_and_the_rest_are_stored(serve):
    server, links = await serve(open_commands=5)
    async with raw_socket(links.gm) as gm:
        burst = (masked(Opcode.TEXT, json.dumps(saying(f"{number}")).encode()) for number in range(8))
        gm.socket.transport.write(b"".join(burst))
        replies = [await gm.next("update", "refusal") for _ in range(8)]
    assert [reply.get("reason") for reply in replies] == ["rate"] * 3 + [None] * 5
    assert said(await server.log_of(links.table)) == list("01234")


async def leave_behind(server, links, *lines):
    async with raw_socket(links.gm) as gm:
        for line in lines:
            await gm.send(saying(line))
    await until(lambda: not server.node.rooms.loaded[links.table].audience)


async def held_room(server, table):
    """Its clerk takes no command until `busy` is cleared."""
    room = await server.node.rooms.open(table)
    room.caught_up = lambda: asyncio.sleep(0)
    room.clerk.busy = True
    return room


async def test_reconnecting_does_not_grow_a_tables_queue_without_end(serve):
    server, links = await serve(waiting_commands=10)
    room = await held_room(server, links.table)
    for _ in range(5):
        await leave_behind(server, links, *"abcd")
    assert len(room.clerk.queue) == 10
    room.clerk.busy = False


async def test_commands_left_behind_are_dropped_when_their_link_is_replaced(serve):
    server, links = await serve()
    room = await held_room(server, links.table)
    await leave_behind(server, links, "Too late.")
    room.clerk.busy = False
    room.clerk.put_first(ReplaceLink(room.clerk.queue[0].sender, "a-new-key-for-the-game-master"))
    await until(lambda: not room.clerk.queue)
    assert said(await server.log_of(links.table)) == []


async def test_the_python_client_never_looks_like_a_flood(serve):
    server, links = await serve(burst=100, rate=2000, sweep_seconds=0.05, hello_seconds=90)
    gm = await server.seat(links.gm)
    [visitor] = server.node.rooms.loaded[links.table].audience.everyone()
    await asyncio.gather(*(gm.send(Say(f"{number}")) for number in range(400)))
    assert visitor.connection.is_open
    assert len(set(said(await server.log_of(links.table)))) == 400


@pytest.mark.parametrize("fragments", [1, 4])
@pytest.mark.parametrize(
    ("link", "limit"), [("watch", Limits().message_bytes), ("gm", Limits().gm_message_bytes)]
)
async def test_a_message_may_be_as_large_as_its_limit_and_no_larger(serve, link, limit, fragments):
    _, links = await serve(**UNLIMITED_RATE)

    def ping(size):
        text, step = '{"type":"ping"}'.ljust(size), size // fragments + 1
        return text if fragments == 1 else [text[start : start + step] for start in range(0, size, step)]

    async with raw_socket(getattr(links, link)) as raw:
        await raw.socket.send(ping(limit))
        await raw.next("pong")
        with suppress(ConnectionClosed):
            await raw.socket.send(ping(limit + 1))
        assert await close_code(raw) == CloseCode.MESSAGE_TOO_BIG


async def test_a_stranger_may_send_only_a_short_hello(serve):
    server, links = await serve(hello_seconds=600)
    async with raw_socket(links.gm, hello=False) as raw:
        await raw.send(" " * (Limits().hello_bytes + 1))
        assert await close_code(raw) == CloseCode.MESSAGE_TOO_BIG
    async with tcp(server, HANDSHAKE) as (reader, writer):
        await reader.readuntil(b"\r\n\r\n")
        writer.write(masked(Opcode.TEXT, bytes(1_000_000))[:100_000])
        assert b"limit of 1024 bytes" in await read_until_dropped(reader)


@pytest.mark.parametrize(
    ("limits", "link", "cause"),
    [
        ({"sockets_a_seat": 2}, "gm", "too many places"),
        ({"spectators": 2}, "watch", "too many places"),
        ({"spectators": 2}, "invite", "too many places"),
        ({"sockets": 3}, "watch", "server is full"),
    ],
)
async def test_a_socket_past_a_limit_is_told_to_try_later(serve, limits, link, cause):
    server, links = await serve(**limits)
    link = getattr(links, link)
    async with raw_socket(link):
        async with raw_socket(link):
            with pytest.raises(ConnectionClosed, match=cause) as closed:
                async with raw_socket(link):
                    pass
        assert closed.value.rcvd.code == Close.TRY_LATER
        await until(lambda: len(server.node.connections.all()) == 2)
        async with raw_socket(link) as later:
            assert later.welcome["view"]


async def test_the_host_cannot_make_a_table_past_the_limit(serve):
    server, _ = await serve(tables=2)
    async with connect(server.host_link) as host:
        with pytest.raises(Refused, match="at most 2 tables"):
            await host.ask(NewTable(), TableKeys)


# Not allowed


async def test_a_connection_gets_one_guess_at_a_key_and_every_guess_one_reply(serve):
    server, links = await serve()
    key, replies = Link.parse(links.gm).key, set()
    keys = ["", " ", key[:-1], key + "0", key.upper() + "A", "é" * 32, "\0"]
    tables = ["host", "", "missing", "../" + links.table, "*", "{" + links.table + "}", links.table + "\n"]
    for table, guess in [*((links.table, each) for each in keys), *((each, key) for each in tables)]:
        async with raw_socket(links.gm, hello=False) as raw:
            guessed = json.dumps({"type": "hello", "table": table, "key": guess}).encode()
            raw.socket.transport.write(masked(Opcode.TEXT, guessed) + hello(links.gm))
            with pytest.raises(ConnectionClosed) as closed:
                await raw.next("welcome")
            replies.add((closed.value.rcvd.code, closed.value.rcvd.reason))
    assert [code for code, _ in replies] == [Close.NO_ENTRY]
    assert len(server.node.rooms.loaded) == 2


async def seats_by_role(server, links, stack):
    player = await server.seat(links.invite, name="Ansa")
    own = {"player": player.link, "spectator": links.watch, "guest": links.invite, "gm": links.gm}
    seats = {role: await stack.enter_async_context(raw_socket(link)) for role, link in own.items()}
    seats["host"] = await stack.enter_async_context(raw_socket(server.host_link))
    seats["stranger"] = await stack.enter_async_context(raw_socket(links.gm, hello=False))
    return seats


class Fuzzer(Author):
    """Writes messages of any kind, often with text that nobody would type, and can damage them."""

    ODD_TEXTS = ("", " ", "0", "<b>é\n", "\0\x1b[2J", "名前 🎲", "../..", "a" * 100)
    STRAYS = (b"", b",", b'"', b"null", b"{}", b"1e999", b"9" * 5000, b"\\ud800", b"\xff", b"[" * 3000)

    def _strings(self, field):
        return self.ODD_TEXTS if field != "key" and self.random.random() < 0.3 else super()._strings(field)

    def message(self, kind):
        body = to_builtins(self.write(kind))
        if issubclass(kind, Command):
            return request(body)
        return {"type": "ask", "id": self.random.randbytes(8).hex(), "query": body}

    def damaged(self, kind):
        data = bytearray(json.dumps(self.message(kind)).encode())
        for _ in range(self.random.randint(1, 3)):
            start = self.random.randrange(len(data) + 1)
            stray = self.random.choice([*self.STRAYS, self.random.randbytes(1)])
            data[start : start + self.random.choice([0, 1, 5])] = stray
        return bytes(data)


KINDS = [*concrete(Command), *concrete(Query)]


@pytest.fixture
def fuzzer():
    return Fuzzer(Random(1), view_of(founded("caravan").table, THE_GM))


async def test_every_command_and_question_is_refused_from_every_wrong_seat(serve, fuzzer):
    server, links = await serve(hello_seconds=600, hello_bytes=64_000, **UNLIMITED_RATE)
    refused = 0
    async with AsyncExitStack() as stack:
        seats = await seats_by_role(server, links, stack)
        before = await server.log_of(links.table)
        for kind in KINDS:
            allowed = kind.senders - ({"host"} if issubclass(kind, Command) else set())
            for role in seats.keys() - allowed:
                await seats[role].send(fuzzer.message(kind))
                reply = await seats[role].next("refusal", "ack", "answer")
                assert reply.get("reason") == "forbidden", (tag_of(kind), role, reply)
                refused += 1
        assert await server.log_of(links.table) == before
    assert refused >= 2 * len(KINDS)


async def test_no_move_is_taken_from_a_player_whose_turn_it_is_not(serve):
    server, links = await serve(seed=1, **UNLIMITED_RATE)
    gm, outsider = await server.seat(links.gm), await server.seat(links.invite, name="Eve", character="")
    for _ in range(25):
        for choice in gm.choices:
            if any(prompt.id == choice.prompt and prompt.is_for(outsider.me) for prompt in gm.view.prompts):
                continue
            with pytest.raises(Refused) as refused:
                await outsider.choose(choice)
            assert refused.value.reason in ("forbidden", "stale")
        await gm.choose(gm.choices[0])


# Not understood


@pytest.mark.parametrize("opener", ["[", '{"a":', '{"type":"request","command":{"a":'])
async def test_deep_nesting_is_refused(serve, opener):
    _, links = await serve(**UNLIMITED_RATE)
    async with raw_socket(links.gm) as gm:
        for text in (
            opener * 25_000,
            '{"unknown":' + opener * 25_000,
            '{"type":"ping","a":' + opener * 25_000,
        ):
            await gm.send(text)
            assert (await gm.next("refusal"))["reason"] == "malformed"


@pytest.mark.parametrize(
    "data",
    [
        b"\x16\x03\x01\x02\x00" + bytes(range(256)),
        b"GET /" + b"a" * 100_000,
        b"GET / HTTP/1.1\r\n" + b"A: b\r\n" * 1000,
        b"GET / HTTP/1.1\r\n\r\nGET / HTTP/1.1\r\n\r\n",
        b"GET /healthz HTTP/1.1\r\n\r\n\xff\xff\xff\xff",
        b"GET /metrics HTTP/1.1\r\nAuthorization: Bearer \xff\r\n\r\n",
        b"GET /ws HTTP/1.1\r\nOrigin: a\r\nOrigin: b\r\n\r\n",
        b"POST / HTTP/1.1\r\nContent-Length: 1\r\n\r\na",
        HANDSHAKE + b"\xff\xff\xff\xff",
        HANDSHAKE + masked(Opcode.CLOSE),
        HANDSHAKE + Frame(Opcode.TEXT, b"unmasked").serialize(mask=False),
        HANDSHAKE + masked(Opcode.CONT, b"of nothing"),
    ],
    ids=lambda data: f"{len(data)} bytes",
)
async def test_bytes_that_are_not_the_protocol_end_their_connection(serve, data):
    server, _ = await serve(hello_seconds=600)
    async with tcp(server, data) as (reader, _):
        assert b"200 OK" not in await read_until_dropped(reader)
    await until(lambda: len(server.node.connections.all()) == 1)


@settings(max_examples=500)
@given(st.binary() | st.text().map(str.encode))
def test_the_decoder_gives_a_message_or_a_refusal_for_any_bytes(data):
    assert isinstance(wire.parse(data), ClientMessage | Denial)


def test_the_decoder_survives_damage_to_every_kind_of_message(fuzzer):
    outcomes = set()
    for kind in KINDS * 50:
        message = wire.parse(fuzzer.damaged(kind))
        outcomes.add(type(message).__name__)
        if isinstance(message, Denial):
            assert len(wire.frame(message)) < 3000
    assert outcomes >= {"Request", "Ask", "Denial"}


async def test_well_formed_nonsense_from_the_right_seat_is_answered_and_breaks_nothing(serve):
    server, links = await serve(seed=3, **UNLIMITED_RATE)
    await server.seat(links.invite, name="Ansa")
    gm = await server.seat(links.gm)
    await gm.choose(gm.choices[0])
    fuzzer = Fuzzer(Random(3), gm.view)
    async with raw_socket(links.gm) as raw:
        for kind in [kind for kind in KINDS if "gm" in kind.senders and kind is not ReplaceLink] * 8:
            message = fuzzer.message(kind)
            await raw.send(message)
            reply = {}
            while reply.get("id") != message["id"] or reply.get("more"):
                reply = await raw.next("refusal", "ack", "answer", "update")
            assert reply.get("reason") != "unavailable", (message, reply)
