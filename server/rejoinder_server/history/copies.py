"""New tables from old logs: an import, or a branch. Neither takes the vault, with its keys and seed."""

import asyncio
from collections.abc import Iterable, Mapping

from rejoinder_events.base.refusals import Refused
from rejoinder_events.engine.commands import Command
from rejoinder_events.export import ExportReader, TableCopied, branch_commands, exported
from rejoinder_events.export.folded import CHECKPOINT_EVERY, FoldedLog
from rejoinder_events.model.events import Commit, Event
from rejoinder_events.model.pictures import PictureId
from rejoinder_events.model.positions import Positions
from rejoinder_events.model.viewers import THE_GM
from rejoinder_events.protocol.pictures import pictures_in_events
from rejoinder_events.protocol.queries import TableKeys
from rejoinder_server.history.pictures import as_stored
from rejoinder_server.history.playback import Playback
from rejoinder_server.history.table_log import TableLog
from rejoinder_server.history.tables import SYSTEM_DICE, create_table, entry_of, now
from rejoinder_server.settings import Limits
from rejoinder_server.store.contract import Entry, Head, Store

_COMMITS_A_CHUNK = 200


async def import_table(store: Store, read: ExportReader, most_tables: int = Limits().tables) -> TableKeys:
    """From a reader that was made `for_import` and has been fed the whole file."""
    read.finish()
    await asyncio.to_thread(_check_pictures, read.pictures)
    return await _copy(store, "import", read, (), most_tables, read.pictures)


def _check_pictures(pictures: Mapping[PictureId, bytes]) -> None:
    """The log names each by its hash, so none can be encoded again."""
    for id, data in pictures.items():
        if as_stored(data, f"The export's picture {id}", "handout") != data:
            raise Refused(f"The export is damaged: its picture {id} is not one that Rejoinder stored.")


async def branch_table(
    store: Store, playback: Playback, moment: int, title: str, most_tables: int
) -> TableKeys:
    if not 0 < moment <= playback.last:
        raise Refused(f"Pick a moment from 1 to {playback.last}.")
    latest, copy = playback.log.latest, FoldedLog()
    struck: list[Event] = []
    async for stored in playback.log.commits(0):
        if commit := exported(stored, THE_GM, latest):
            moment -= Positions.gained_in(commit).moment(playback.viewer)
            if moment < 0:
                break
            copy.add(commit)
            struck += [event for event in commit.events if event.text_id in latest.undo_history.struck]
    named = await asyncio.to_thread(pictures_in_events, (e for each in copy.commits for e in each.events))
    pictures = {id: data for id in named if (data := await playback.log.picture(id))}
    commands = branch_commands(copy.table, latest, struck, title)
    return await _copy(store, "branch", copy, commands, most_tables, pictures)


async def _copy(
    store: Store,
    origin: str,
    log: FoldedLog,
    commands: Iterable[Command],
    most_tables: int,
    pictures: Mapping[PictureId, bytes],
) -> TableKeys:
    at = now()
    log.add(Commit(SYSTEM_DICE.token(96), at, (TableCopied(origin, at),)))
    history: list[Entry] = []
    for start in range(0, len(log.commits), _COMMITS_A_CHUNK):
        history += map(entry_of, log.commits[start : start + _COMMITS_A_CHUNK])
        await asyncio.sleep(0)  # Let live tables run.
    keys = await create_table(store, commands, history, log.table, most_tables, pictures)
    await _save_checkpoints(TableLog(store, keys.table), log, history)
    return keys


async def _save_checkpoints(stored: TableLog, log: FoldedLog, history: list[Entry]) -> None:
    """From the states that have been folded already, so that the first join and every seek are quick."""
    lengths = range(CHECKPOINT_EVERY, len(history) + 1, CHECKPOINT_EVERY)
    for length, table in zip(lengths, log.checkpoints[1:], strict=True):
        await stored.save_checkpoint(Head(length, history[length - 1].tip), table)
    await stored.complete_checkpoints()
