"""Rejoinder in a process of its own on either store, to be timed through its sockets."""

import asyncio
import os
import resource
import secrets
import subprocess
import sys
import time
from collections import defaultdict
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from typing import NamedTuple

from bench.games import CAMPAIGN, Game, bots_pick, preferred
from bench.servers import SERVERS, listening, redis_server
from rejoinder_client import Seat
from rejoinder_events.engine.commands import Request
from rejoinder_events.protocol.links import HOST, Link
from rejoinder_server.store import open_store
from tests.support.redis import free_port

STORES = ("SQLite", "Redis")
_IDLE_SECONDS = 0.2
_SETTLING_SECONDS = 0.0005


class Links(NamedTuple):
    gm: str
    player: str
    watch: str


class Taken(NamedTuple):
    seconds: float
    cpu_seconds: float


class Stand:
    def __init__(self, store: str) -> None:
        self._stack = ExitStack()
        self._port, key = free_port(), secrets.token_hex(16)
        self._pids: list[int] = []
        self.folder = self._stack.enter_context(TemporaryDirectory())
        self.location = f"{self.folder}/tables.db"
        if store == "Redis":
            port = free_port()
            self._pids.append(self._stack.enter_context(redis_server(port, self.folder, "everysec")))
            self.location = f"redis://127.0.0.1:{port}"
        self.url = f"http://127.0.0.1:{self._port}"
        self.host_link = str(Link(self.url, HOST, key))
        settings = {"PORT": str(self._port), "STORE": self.location, "TRUST_REDIS": "1", "HOST_KEY": key}
        self.environment = {f"REJOINDER_{name}": value for name, value in settings.items()}

    def close(self) -> None:
        self._stack.close()

    async def store(self, game: Game) -> Links:
        store = await open_store(self.location, trust_redis=True)
        try:
            table = await game.store_in(store)
        finally:
            await store.close()
        return Links(*(str(Link(self.url, table["id"], key)) for key in (*table["keys"][:2], table["watch"])))

    @contextmanager
    def serving(self) -> Iterator[None]:
        """A fresh process, which holds no table in memory."""
        with listening(SERVERS["rejoinder"].command, self._port, self.environment) as pid:
            self._pids.append(pid)
            try:
                yield
            finally:
                self._pids.remove(pid)

    def run(self, *arguments: object, output: Path = Path(os.devnull)) -> Taken:
        """A subcommand on this stand's store, from the start of its process to the end."""
        command = [sys.executable, "-m", "rejoinder_server", *map(str, arguments)]
        started, cpu = time.perf_counter(), _cpu_of_children()
        with output.open("wb") as file:
            subprocess.run(command, env=os.environ | self.environment, stdout=file, check=True, timeout=300)
        return Taken(time.perf_counter() - started, _cpu_of_children() - cpu)

    def cpu_seconds(self) -> float:
        """Of the server and any Redis, by the clock that Linux keeps for each process."""
        return sum(time.clock_gettime(~pid << 3 | 2) for pid in self._pids)

    def settled_cpu_seconds(self) -> float:
        """After answering, a server still frees what it used, which must not be charged to the next step."""
        before, now = 0.0, self.cpu_seconds()
        while now - before > _SETTLING_SECONDS / 10:
            time.sleep(_SETTLING_SECONDS)
            before, now = now, self.cpu_seconds()
        return now

    async def until_idle(self) -> None:
        """Waits for a spell in which the server and any Redis use under a fiftieth of a core."""
        while True:
            before = self.cpu_seconds()
            await asyncio.sleep(_IDLE_SECONDS)
            if self.cpu_seconds() - before < _IDLE_SECONDS / 50:
                return


def _cpu_of_children() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


class Timings:
    """What each named step has taken: seconds by the clock, and of the stand's CPU."""

    def __init__(self, stand: Stand) -> None:
        self.stand = stand
        self.seconds: dict[str, list[float]] = defaultdict(list)
        self.cpu_seconds: dict[str, list[float]] = defaultdict(list)

    @contextmanager
    def of(self, step: str) -> Iterator[None]:
        cpu, started = self.stand.cpu_seconds(), time.perf_counter()
        yield
        self.seconds[step].append(time.perf_counter() - started)
        self.cpu_seconds[step].append(self.stand.settled_cpu_seconds() - cpu)


def next_move(gm: Seat) -> Request:
    """The GM may answer for anyone."""
    if gm.view.public.standing.title == CAMPAIGN.title:
        (prompt,) = gm.view.prompts
        choice = preferred(prompt, gm.view.moment)
    elif pick := bots_pick(gm.view, Random(gm.view.moment)):
        prompt, choice = pick.prompt, pick.choice
    else:  # Bots start no scene that has been played already.
        prompt = gm.view.prompts[0]
        choice = prompt.choices[0]
    return Request(secrets.token_hex(12), choice.command, prompt.id)
