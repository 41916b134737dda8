"""Reading one table's log: its commits, its state at any length, and the snapshots that make that quick."""

import logging
from bisect import bisect_left
from collections.abc import AsyncGenerator, AsyncIterator, Callable, Sequence
from contextlib import suppress
from itertools import chain, islice

from msgspec import DecodeError, json
from msgspec.structs import asdict, replace

from rejoinder_events.base.frozen import Frozen
from rejoinder_events.base.missing import missing_procedure, needs
from rejoinder_events.engine.fold import NEW_TABLE, apply
from rejoinder_events.model.events import Commit
from rejoinder_events.model.positions import Positions
from rejoinder_events.model.state import Table
from rejoinder_events.model.viewers import Viewer
from rejoinder_events.table.sessions import is_between_sessions
from rejoinder_server.history.checkpoints import (
    CHECKPOINT_EVERY,
    Label,
    read_label,
    read_snapshot,
    receivers_of,
    with_snapshot_if_due,
    write_label,
)
from rejoinder_server.store.contract import NO_LOG, Entry, Head, Store, StoreUnavailable

logger = logging.getLogger(__name__)

_READ_BACK_AT_ONCE = 64

_decode_commit = json.Decoder(Commit).decode


class LogPoint(Frozen):
    """A length of the log, and one viewer's moment there."""

    length: int
    moment: int


class Loaded(Frozen):
    head: Head
    table: Table
    at: int
    """The time of the last commit."""


class UnreadableLog(Exception):
    """This node cannot open the table. The message is for its players."""


class CorruptLog(UnreadableLog):
    def __init__(self, length: int) -> None:
        super().__init__(f"This table's log cannot be read at commit {length}. Ask the host to restore it.")


class ProcedureMissing(UnreadableLog):
    """The log is sound, and can be read again once the procedure is installed."""

    def __init__(self, name: str) -> None:
        super().__init__(f"This table {needs(name, 'on its server')}")


class LogRolledBack(StoreUnavailable):
    """The log no longer passes through a head that it once had: a failover, a restore or a deletion."""


def decoded(entry: Entry, length: int) -> Commit:
    try:
        return _decode_commit(entry.body)
    except (DecodeError, UnicodeDecodeError, RecursionError) as error:
        if name := missing_procedure(error):
            raise ProcedureMissing(name) from None
        raise CorruptLog(length) from None


def applied(table: Table, commit: Commit, length: int) -> Table:
    try:
        return apply(table, commit)
    except (LookupError, AttributeError, TypeError, ValueError, AssertionError):
        # Events that the rules wrote always fold, so these have been damaged or edited.
        raise CorruptLog(length) from None


class TableLog:
    def __init__(self, store: Store, table: str) -> None:
        self.store = store
        self.table = table
        self._labels: list[Label] = []

    async def between(self, after: int, until: int) -> list[Commit]:
        """A short run of commits, in one read."""
        entries = await self.store.read(self.table, after, until - after) if until > after else ()
        return [decoded(entry, length) for length, entry in enumerate(entries, after + 1)]

    async def commits(
        self, after: int = 0, until: int | None = None, tip: str = "", at_once: int = CHECKPOINT_EVERY
    ) -> AsyncIterator[tuple[Head, Commit]]:
        """Each commit with the head that it made, to `until` or the end of the log.

        Unless they all follow from `tip`, if given, and from one another, this raises `LogRolledBack`.
        """
        while (count := at_once if until is None else min(at_once, until - after)) > 0:
            entries = await self._read_after(Head(after, tip), count)
            for entry in entries:
                after, tip = after + 1, entry.tip
                yield Head(after, tip), decoded(entry, after)
            if len(entries) < count:
                return

    async def _read_after(self, known: Head, count: int) -> Sequence[Entry]:
        """The known entry is read again in the same request, to prove that the rest follow from it."""
        if not known.tip:
            return await self.store.read(self.table, known.length, count)
        entries = await self.store.read(self.table, known.length - 1, count + 1)
        if not entries or entries[0].tip != known.tip:
            raise self._rolled_back()
        return entries[1:]

    async def contains(self, head: Head) -> bool:
        """Whether the log passes through this head. After a failover or a restore it may not."""
        return [entry.tip for entry in await self.store.read(self.table, head.length - 1, 1)] == [head.tip]

    async def backwards(self, viewer: Viewer, length: int) -> AsyncGenerator[Commit, None]:
        """The first `length` commits, newest first. Most that the viewer does not receive are left out."""
        # The newest commits are read without labels, since they usually fill a page of the chronicle.
        older = max(0, length - _READ_BACK_AT_ONCE) // CHECKPOINT_EVERY * CHECKPOINT_EVERY
        for until in range(length, older, -_READ_BACK_AT_ONCE):
            for commit in reversed(await self.between(max(older, until - _READ_BACK_AT_ONCE), until)):
                yield commit
        labels = await self._checked_labels(lambda label: label.head.length, older) if older else ()
        label_at = {label.head.length: label for label in labels}
        wanted = chain.from_iterable(
            (label_at.get(end) or Label(head=Head(end, ""))).lengths_for(viewer)
            for end in range(older, 0, -CHECKPOINT_EVERY)
        )
        while lengths := list(islice(wanted, _READ_BACK_AT_ONCE)):
            entries = await self.store.read_each(self.table, lengths[::-1])
            if len(entries) < len(lengths):
                raise self._rolled_back()
            for entry, place in zip(reversed(entries), lengths, strict=True):
                yield decoded(entry, place)

    async def load(self, *, with_journals: bool = True) -> Loaded | None:
        """None if there is no such table."""
        head, table = await self.state_at(with_journals=with_journals)
        if head == NO_LOG:
            return None
        if not (last := await self.between(head.length - 1, head.length)):
            raise self._rolled_back()
        return Loaded(head, table, last[0].at)

    def _rolled_back(self) -> LogRolledBack:
        return LogRolledBack(f"The log of table {self.table} went back while it was being read.")

    async def state_at(self, length: int | None = None, *, with_journals: bool = True) -> tuple[Head, Table]:
        """The state after `length` commits, or all of them. Missing checkpoints are made on the way.

        Without `with_journals` it comes sooner, and its journals may lack anything.
        """
        labelled, head, table = await self._start_for(length, with_journals)
        is_whole = with_journals or head == NO_LOG
        async for next_head, commit in self.commits(head.length, length, head.tip):
            head, table = next_head, applied(table, commit, next_head.length)
            if head.length % CHECKPOINT_EVERY == 0 and head.length > labelled and is_whole:
                await self.save_checkpoint(head, table)
        return head, table

    async def _start_for(self, length: int | None, with_journals: bool) -> tuple[int, Head, Table]:
        """The length of the last checkpoint up to `length`, and the newest sound snapshot or empty table."""
        found = await self.store.snapshot(self.table, 2**53 if length is None else length)
        if found is None:
            return 0, NO_LOG, NEW_TABLE
        label = read_label(found[0])
        if label and not label.has_snapshot:
            found = await self.store.snapshot(self.table, label.snapshot) or found
        checkpoint, data = found
        table = read_snapshot(checkpoint.head, data, with_journals=with_journals)
        if label and table and await self.contains(checkpoint.head):
            return label.head.length, checkpoint.head, table
        logger.warning("Table %s has a stale or damaged snapshot. Rebuilding from its log.", self.table)
        await self.forget_checkpoints()
        return 0, NO_LOG, NEW_TABLE

    async def save_checkpoint(self, head: Head, table: Table) -> None:
        """A checkpoint is only a cache, so a store too full for one must not keep a table from opening."""
        with suppress(StoreUnavailable):
            start = (head.length - 1) // CHECKPOINT_EVERY * CHECKPOINT_EVERY
            stored = map(read_label, await self.store.checkpoints(self.table, max(0, start - 1)))
            earlier = [each for each in stored if each and each.head.length < head.length] or [Label()]
            label = Label(
                **asdict(Positions.of(table)), head=head, session=table.public.standing.session.number
            )
            ends_interval = head.length == start + CHECKPOINT_EVERY
            if ends_interval and label.public - earlier[0].public < CHECKPOINT_EVERY // 2:
                label = replace(label, receivers=receivers_of(await self.between(start, head.length)))
            checkpoint, snapshot = await with_snapshot_if_due(label, earlier[-1], table)
            await self.store.save_snapshot(self.table, checkpoint, snapshot)
            if snapshot and earlier[-1].spare:
                await self._drop_spare(earlier[-1].spare)

    async def complete_checkpoints(self) -> None:
        """For a log that was stored whole: leaves the checkpoints that live play would have."""
        head, table = await self.state_at()
        if is_between_sessions(table):
            await self.save_checkpoint(head, table)

    async def _drop_spare(self, length: int) -> None:
        """Its label stays, and points to the lasting snapshot before it."""
        found = await self.store.snapshot(self.table, length)
        if (label := found and read_label(found[0])) and label.spare == label.head.length:
            await self.store.save_snapshot(self.table, write_label(replace(label, spare=0)), b"")

    async def forget_checkpoints(self) -> None:
        self._labels = []
        with suppress(StoreUnavailable):
            await self.store.drop_snapshots(self.table)

    async def around(self, viewer: Viewer, moment: int) -> tuple[LogPoint | None, LogPoint | None]:
        """The last checkpoint before a viewer's moment, and the first at or after it."""
        return await self._either_side(lambda label: label.moment(viewer), moment)

    async def length_before_session(self, session: int) -> int:
        """Where the last checkpoint before a session stands, or 0."""
        earlier, _ = await self._either_side(lambda label: label.session, session)
        return earlier.length if earlier else 0

    async def _either_side(
        self, count: Callable[[Label], int], wanted: int
    ) -> tuple[LogPoint | None, LogPoint | None]:
        labels = await self._checked_labels(count, wanted)
        index = bisect_left(labels, wanted, key=count)
        points = [
            LogPoint(label.head.length, count(label)) for label in labels[max(0, index - 1) : index + 1]
        ]
        return points[0] if index else None, points[-1] if index < len(labels) else None

    async def _checked_labels(self, count: Callable[[Label], int], wanted: int) -> list[Label]:
        """Every label, having checked those either side of `wanted`. Empty if they had to be rebuilt."""
        known = self._labels
        stored = await self.store.checkpoints(self.table, known[-1].head.length if known else 0)
        labels = self._labels = [*known, *filter(None, map(read_label, stored))] if stored else known
        index = bisect_left(labels, wanted, key=count)
        near = labels[max(0, index - 1) : index + 1]
        if len(labels) == len(known) + len(stored) and all([await self.contains(each.head) for each in near]):
            return labels
        await self.forget_checkpoints()
        await self.state_at()
        return []
