"""Making and listing tables, for the host's page and the command line alike."""

import asyncio
import time
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from random import SystemRandom

from msgspec import json

from rejoinder_events.base.dice import FairDice
from rejoinder_events.base.limits import check_room
from rejoinder_events.base.refusals import Refused
from rejoinder_events.engine.commands import Command
from rejoinder_events.engine.fold import NEW_TABLE
from rejoinder_events.model.events import Commit
from rejoinder_events.model.pictures import PictureId
from rejoinder_events.model.state import Table
from rejoinder_events.model.viewers import THE_GM
from rejoinder_events.new_table import KEY_BITS, carry_out, fresh_keys, link_commands
from rejoinder_events.protocol.queries import TableKeys, TableSummary
from rejoinder_events.table.links import ReplaceLink
from rejoinder_server.history.pictures import keep_pictures
from rejoinder_server.history.table_log import ProcedureMissing, TableLog, UnreadableLog
from rejoinder_server.settings import Limits
from rejoinder_server.store.contract import NO_LOG, Append, Entry, Outcome, Store, StoreUnavailable

SYSTEM_DICE = FairDice(SystemRandom())


def now() -> int:
    return time.time_ns() // 1_000_000


def entry_of(commit: Commit) -> Entry:
    return Entry(commit.id, SYSTEM_DICE.token(64), json.encode(commit))


async def create_table(
    store: Store,
    commands: Iterable[Command] = (),
    history: Sequence[Entry] = (),
    state: Table = NEW_TABLE,
    most_tables: int = Limits().tables,
    pictures: Mapping[PictureId, bytes] | None = None,
) -> TableKeys:
    """A new table with new links: any `history`, which folds to `state`, and then the GM's `commands`."""
    check_room(len(await store.tables()), most_tables, "tables")
    keys = fresh_keys(SYSTEM_DICE)
    _, commits = await asyncio.to_thread(
        carry_out, [*commands, *link_commands(keys)], SYSTEM_DICE, now(), state
    )
    await store.create(keys.table, [*history, *map(entry_of, commits)])
    try:
        await keep_pictures(store, keys.table, pictures or {})
    except BaseException:
        with suppress(StoreUnavailable):
            await store.delete(keys.table)  # Nobody has its links yet, and it would lack pictures.
        raise
    return keys


async def _check_exists(store: Store, table: str) -> None:
    [head] = await store.heads([table])
    if head == NO_LOG:
        raise Refused(f"There is no table {table}.")


async def summarise_tables(store: Store) -> list[TableSummary]:
    """Most recently played first."""
    summaries = [await _summary(TableLog(store, table)) for table in await store.tables()]
    return sorted(filter(None, summaries), key=lambda summary: -summary.played_at)


async def _summary(table_log: TableLog) -> TableSummary | None:
    try:
        loaded = await table_log.load(with_journals=False)
    except ProcedureMissing as missing:
        return TableSummary(table_log.table, "", readable=False, trouble=str(missing))
    except (UnreadableLog, StoreUnavailable):
        await table_log.store.ping()  # If the whole store is away, that is the error to report.
        return TableSummary(table_log.table, "", readable=False)
    if loaded is None:
        return None
    standing, vault = loaded.table.public.standing, loaded.table.vault
    players = tuple(seat.name for seat in standing.seats.values() if not seat.removed)
    return TableSummary(
        table_log.table,
        standing.title,
        players,
        standing.session.number,
        loaded.at,
        origin=vault.origin,
        copied_at=vault.copied_at,
    )


async def delete_table(store: Store, table: str) -> None:
    await _check_exists(store, table)
    await store.delete(table)


async def replace_gm_key(store: Store, table: str, key: str = "") -> str:
    """Written straight to the log, where any node that serves the table finds it."""
    await _check_exists(store, table)
    key = key or SYSTEM_DICE.token(KEY_BITS)
    while True:
        head, state = await TableLog(store, table).state_at()
        _, (commit,) = carry_out([ReplaceLink(THE_GM, key)], SYSTEM_DICE, now(), state)
        (outcome,) = await store.append([Append(table, head, entry_of(commit))])
        if outcome is Outcome.UNKNOWN:
            raise StoreUnavailable("The store did not confirm the new link. Try again.")
        if outcome is Outcome.STORED:
            with suppress(StoreUnavailable):
                await store.back_up()  # A restore learns from the newest backup which links were replaced.
            return key
        await _check_exists(store, table)
