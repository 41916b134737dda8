"""Where a table's keys live: on one server, on the master that Sentinel names, or on a node of a cluster."""

import asyncio
from collections import defaultdict
from collections.abc import Sequence
from contextlib import suppress
from itertools import chain
from typing import Any, Protocol, cast

from redis.asyncio import Redis, RedisCluster
from redis.asyncio.cluster import ClusterNode
from redis.asyncio.connection import AbstractConnection, Connection
from redis.asyncio.retry import Retry
from redis.asyncio.sentinel import Sentinel, SentinelConnectionPool
from redis.backoff import NoBackoff
from redis.exceptions import ReadOnlyError, ResponseError

from .address import TLS_OPTIONS, Address
from .line import FAILURES, TIMEOUT_SECONDS, Argument, Call, Line
from .scripts import Script

SENTINEL_POLL_SECONDS = 1
CLUSTER_REFRESH_SECONDS = 0.25

Row = tuple[Sequence[str], Sequence[Argument]]
"""One table's keys and arguments in a batch script."""


class Topology(Protocol):
    @property
    def client(self) -> Redis | RedisCluster:
        """For everything off the hot path."""

    async def start(self) -> None: ...

    async def run(self, script: Script, rows: Sequence[Row], *shared: Argument) -> list[Any]:
        """Run a batch script in one round trip, and give each row's reply or its error."""

    def connect_to_masters(self) -> list[AbstractConnection]:
        """A new connection to each master, which the caller opens and closes."""

    async def close(self) -> None: ...


def topology_of(address: Address) -> Topology:
    if address.kind == "cluster":
        return Cluster(address)
    if address.kind == "sentinel":
        return Watched(address)
    [(host, port)] = address.hosts
    return Single(Redis(host=host, port=port, db=address.database, **_settings(address)))


class Single:
    def __init__(self, client: Redis) -> None:
        self.client = client
        self._line = Line(*self.connect_to_masters())

    async def start(self) -> None:
        await self.client.ping()

    async def run(self, script: Script, rows: Sequence[Row], *shared: Argument) -> list[Any]:
        [reply] = await self._line.run(script, [_call(rows, shared)])
        replies = _per_row(reply, len(rows))
        if ReadOnlyError in map(type, replies):
            # The server has become a replica. A new connection looks up the master again.
            await self._line.hang_up()
        return replies

    def connect_to_masters(self) -> list[AbstractConnection]:
        return [self.client.connection_pool.make_connection()]  # type: ignore[no-untyped-call]

    async def close(self) -> None:
        await self._line.hang_up()
        await self.client.aclose()


class Watched(Single):
    def __init__(self, address: Address) -> None:
        own_settings = _settings(address) | {
            "username": address.options.get("sentinel_username"),
            "password": address.options.get("sentinel_password"),
            # A silent sentinel must leave time to ask the next one.
            "socket_timeout": 1,
            "socket_connect_timeout": 1,
        }
        self._sentinel = Sentinel(address.hosts, sentinel_kwargs=own_settings)
        self._following: asyncio.Task[None] | None = None
        super().__init__(
            self._sentinel.master_for(address.master_name, db=address.database, **_settings(address))
        )

    async def start(self) -> None:
        await super().start()
        self._following = asyncio.create_task(self._follow_master())

    async def _follow_master(self) -> None:
        """A replaced master can go on acknowledging writes that will be thrown away, so leave it early."""
        pool = cast(SentinelConnectionPool, self.client.connection_pool)
        while True:
            await asyncio.sleep(SENTINEL_POLL_SECONDS)
            with suppress(*FAILURES):
                await pool.get_master_address()  # type: ignore[no-untyped-call]
            if not pool.owns_connection(cast(Connection, self._line.connection)):
                await self._line.hang_up()

    async def close(self) -> None:
        await _stop(self._following)
        await super().close()
        await self._sentinel.aclose()


class Cluster:
    def __init__(self, address: Address) -> None:
        self.client = RedisCluster(
            startup_nodes=[ClusterNode(host, port) for host, port in address.hosts],
            require_full_coverage=False,
            **_settings(address),
        )
        self._lines: dict[str, Line] = {}
        self._silent: dict[Line, asyncio.Task[None]] = {}
        """The masters that gave no reply. No batch waits for one again until it answers a ping."""
        self._refreshing: asyncio.Task[None] | None = None

    async def start(self) -> None:
        await self.client.initialize()

    async def run(self, script: Script, rows: Sequence[Row], *shared: Argument) -> list[Any]:
        replies: list[Any] = [ConnectionError("no node of the cluster answers for this table")] * len(rows)

        async def run_on(line: Line, slots: list[list[int]]) -> None:
            calls = [_call([rows[index] for index in slot], shared) for slot in slots]
            for slot, reply in zip(slots, await line.run(script, calls), strict=True):
                for index, each in zip(slot, _per_row(reply, len(slot)), strict=True):
                    replies[index] = each
                if not isinstance(reply, list | ResponseError) and line not in self._silent:
                    self._silent[line] = asyncio.create_task(self._wait_for(line))

        routes = self._route(rows).items()
        await asyncio.gather(*(run_on(line, slots) for line, slots in routes if line not in self._silent))
        failed = any(isinstance(reply, Exception) for reply in replies)
        if failed and (self._refreshing is None or self._refreshing.done()):
            self._refreshing = asyncio.create_task(self._refresh())
        return replies

    def _route(self, rows: Sequence[Row]) -> dict[Line, list[list[int]]]:
        """The rows' indexes by node and then by slot, since a script may touch only one slot."""
        by_slot = defaultdict(list)
        for index, (keys, _) in enumerate(rows):
            by_slot[self.client.keyslot(keys[0])].append(index)
        by_line = defaultdict(list)
        for slot, indexes in by_slot.items():
            with suppress(*FAILURES):
                by_line[self._line_to(self.client.nodes_manager.get_node_from_slot(slot))].append(indexes)
        return by_line

    def _line_to(self, node: ClusterNode) -> Line:
        if node.name not in self._lines:
            self._lines[node.name] = Line(_connection_to(node))
        return self._lines[node.name]

    async def _wait_for(self, line: Line) -> None:
        while not await line.answers():
            if line not in map(self._line_to, self.client.get_primaries()):
                break  # It has been replaced.
            await asyncio.sleep(CLUSTER_REFRESH_SECONDS)
        del self._silent[line]

    async def _refresh(self) -> None:
        """Learn where the slots are now, at a bounded rate."""
        with suppress(*FAILURES):
            await self.client.nodes_manager.initialize()
        await asyncio.sleep(CLUSTER_REFRESH_SECONDS)

    def connect_to_masters(self) -> list[AbstractConnection]:
        return [_connection_to(node) for node in self.client.get_primaries()]

    async def close(self) -> None:
        await asyncio.gather(*map(_stop, [self._refreshing, *self._silent.values()]))
        await asyncio.gather(*(line.hang_up() for line in self._lines.values()))
        await self.client.aclose()


def _settings(address: Address) -> dict[str, Any]:
    tls = {name: value for name, value in address.options.items() if name in TLS_OPTIONS}
    return {
        "username": address.username,
        "password": address.password,
        "protocol": 2,
        # A lost reply means that the outcome is unknown, and what to do then is the caller's decision.
        "retry": Retry(NoBackoff(), 0),
        "socket_timeout": TIMEOUT_SECONDS,
        "socket_connect_timeout": TIMEOUT_SECONDS,
        **({"ssl": True, **tls} if address.tls else {}),
    }


def _connection_to(node: ClusterNode) -> Connection:
    return node.connection_class(**node.connection_kwargs)


def _call(rows: Sequence[Row], shared: Sequence[Argument]) -> Call:
    keys, arguments = zip(*rows, strict=True)
    return (len(keys[0]) * len(rows), *chain(*keys, shared, *arguments))


def _per_row(reply: list[Any] | Exception, rows: int) -> list[Any]:
    return [reply] * rows if isinstance(reply, Exception) else reply


async def _stop(task: asyncio.Task[None] | None) -> None:
    if task:
        task.cancel()
        await asyncio.wait([task])
