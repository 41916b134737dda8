"""What each step costs the server in a long campaign, against its cost in a short one.

Every round restarts the servers and adds a few commits, so that the rounds stand at every distance from a
snapshot. The campaigns take turns. Cost is the CPU of the server and its store.
"""

import asyncio
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, closing, contextmanager
from random import Random
from statistics import fmean, median
from time import process_time

from bench.court import Court
from bench.features import take_evening
from bench.games import Game
from bench.saga import Saga
from bench.stand import STORES, Links, Stand, Timings, next_move
from rejoinder_client import Seat, connect
from rejoinder_events.engine.fold import NEW_TABLE, apply
from rejoinder_events.protocol.links import Link
from rejoinder_events.protocol.messages import Page
from rejoinder_events.protocol.queries import ListTables, ReadChronicle, TableSummary
from rejoinder_events.recap.queries import ReadStory
from rejoinder_events.recap.story import Story
from rejoinder_events.replay import ReadReplay, ReplayPage
from rejoinder_events.table.corrections import Redo, Undo
from rejoinder_server.history.checkpoints import CHECKPOINT_EVERY
from rejoinder_server.history.table_log import TableLog
from rejoinder_server.store import open_store

SIZES = (1_000, 100_000)
CAMPAIGNS = {"plain": Game, "eventful": Saga}
ROUNDS, UNDOS, SEEKS = 10, 2, 10
MOVES = CHECKPOINT_EVERY // ROUNDS - 2 * UNDOS
TAPE_MOMENTS = 200
TARGET, FOLD_TARGET = 1.5, 3
EVENINGS, EVENINGS_ROUNDS, EVENINGS_TARGET = (5, 50), 5, 1.3


class Subject:
    """One table, and what each step has cost at it."""

    def __init__(self, stand: Stand, links: Links) -> None:
        self.stand, self.links = stand, links
        self.timings = Timings(stand)
        self._timing = self.timings.of
        self._random = Random(0)

    async def take_round(self) -> None:
        for step in ("Cold join", "Warm join", "Warm join"):
            with self._timing(step):
                async with connect(self.links.player):
                    pass
        async with connect(self.links.gm) as gm:
            await self._play(gm)
        async with connect(self.links.player) as player:
            await self._look_back(player)

    async def _play(self, gm: Seat) -> None:
        for _ in range(MOVES):
            with self._timing("Command"):
                await gm.submit(next_move(gm))
        for step, command in [("Undo", Undo())] * UNDOS + [("Redo", Redo())] * UNDOS:
            with self._timing(step):
                await gm.send(command)

    async def _look_back(self, player: Seat) -> None:
        for _ in range(SEEKS):
            moment = self._random.randrange(player.view.moment)
            with self._timing("Seek"):
                await player.ask(ReadReplay(moment, moment), ReplayPage)
            with self._timing("Older page of the chronicle"):
                await player.ask(ReadChronicle(moment), Page)
        moment = self._random.randrange(player.view.moment - TAPE_MOMENTS)
        with self._timing(f"Seek, and the next {TAPE_MOMENTS} moments"):
            await player.ask(ReadReplay(moment, moment + TAPE_MOMENTS), ReplayPage)
        session = self._random.randint(1, max(1, player.view.public.standing.session.number - 1))
        with self._timing('Replay overview or "Previously"'):
            await player.ask(ReadStory(session), Story)

    async def list_tables(self) -> None:
        async with connect(self.stand.host_link) as host:
            with self._timing("List of tables (all in one store)"):
                await host.ask(ListTables(), list[TableSummary])

    async def fold_ratio(self) -> float:
        """Reading, decoding and folding the whole log, over reading and decoding it."""
        store = await open_store(self.stand.location, trust_redis=True)
        table_log = TableLog(store, Link.parse(self.links.gm).table)

        async def seconds(*, folding: bool) -> float:
            table, started = NEW_TABLE, process_time() + self.stand.cpu_seconds()
            async for _, commit in table_log.commits():
                table = apply(table, commit) if folding else table
            return process_time() + self.stand.cpu_seconds() - started

        try:
            return median([await seconds(folding=True) / await seconds(folding=False) for _ in range(3)])
        finally:
            await store.close()


Pair = tuple[Subject, ...]
"""The same campaign at each size."""


@contextmanager
def _stands(store: str, count: int) -> Iterator[list[Stand]]:
    with ExitStack() as stack:
        yield [stack.enter_context(closing(Stand(store))) for _ in range(count)]


@contextmanager
def _serving(stands: Sequence[Stand]) -> Iterator[None]:
    with ExitStack() as stack:
        for stand in stands:
            stack.enter_context(stand.serving())
        yield


async def _measure(stands: list[Stand], games: dict[str, list[Game]]) -> dict[str, Pair]:
    pairs = {
        name: tuple(
            [Subject(stand, await stand.store(game)) for stand, game in zip(stands, sized, strict=True)]
        )
        for name, sized in games.items()
    }
    # A process does some things only once. These tables take that cost, and are not reported.
    firsts = [Subject(stand, await stand.store(games["eventful"][0])) for stand in stands]
    subjects = [subject for pair in pairs.values() for subject in pair]
    for _ in range(ROUNDS):
        with _serving(stands):
            for subject in (*firsts, *subjects):
                await subject.take_round()
                await subject.list_tables()
    return pairs


def _ratios(pair: Pair, target: float) -> dict[str, str]:
    small, large = (
        {step: fmean(costs) * 1000 for step, costs in each.timings.cpu_seconds.items()} for each in pair
    )
    return {
        step: f"{_marked(large[step] / small[step], target)} ({small[step]:.2f} to {large[step]:.2f})"
        for step in small
    }


async def _column(pair: Pair) -> dict[str, str]:
    fold = _marked(await pair[-1].fold_ratio(), FOLD_TARGET)
    return _ratios(pair, TARGET) | {"Whole fold, over reading and decoding": fold}


def _marked(ratio: float, target: float) -> str:
    return f"**{ratio:.2f}x**" if ratio > target else f"{ratio:.2f}x"


async def _columns() -> dict[str, dict[str, str]]:
    games = {name: [kind().play(events=size) for size in SIZES] for name, kind in CAMPAIGNS.items()}
    columns = {}
    for store in STORES:
        with _stands(store, len(SIZES)) as stands:
            for name, pair in (await _measure(stands, games)).items():
                columns[f"{store}, {name}"] = await _column(pair)
    return columns


async def _evenings_columns() -> dict[str, dict[str, str]]:
    few, many = map(Court, EVENINGS)
    without_pictures = Court(EVENINGS[-1], pictures=False)
    columns = {}
    for store in STORES:
        # The first large table that a process loads also grows its heap, so each has a process of its own.
        short, long = await _evenings(store, few, many)
        _, plain = await _evenings(store, few, without_pictures)
        columns[store] = _ratios((short, long), EVENINGS_TARGET)
        columns[f"{store}, pictures over none"] = _ratios((plain, long), EVENINGS_TARGET)
    return columns


async def _evenings(store: str, short: Court, long: Court) -> Pair:
    with closing(Stand(store)) as stand:
        # A process does some things only once. The first table takes that cost, and is not reported.
        subjects = [Subject(stand, await stand.store(game)) for game in (short, short, long)]
        for _ in range(EVENINGS_ROUNDS):
            with stand.serving():
                for subject in subjects:
                    await take_evening(subject.links, subject.timings)
    return tuple(subjects[1:])


def _print_table(columns: dict[str, dict[str, str]]) -> None:
    print("| Step |", " | ".join(columns), f"|\n|---|{'--:|' * len(columns)}")
    for step in next(iter(columns.values())):
        print(f"| {step} |", " | ".join(column[step] for column in columns.values()), "|")


def by_evenings() -> None:
    columns, (few, many) = asyncio.run(_evenings_columns()), EVENINGS
    print(f"Cost after {many} evenings over cost after {few}, with the mean CPU milliseconds of each.")
    print(f"The columns of pictures are after {many}, with a portrait for each NPC over with none.")
    print(f"Bold is above {EVENINGS_TARGET}x.\n")
    _print_table(columns)


def main() -> None:
    columns = asyncio.run(_columns())
    print(f"Cost at {SIZES[1]:,} events over cost at {SIZES[0]:,}, with the mean CPU milliseconds of each.")
    print(f"Bold misses the target of {TARGET}x, or {FOLD_TARGET}x for the fold.\n")
    _print_table(columns)
    print()
    by_evenings()
