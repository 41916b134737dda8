"""Reading one table's log: its commits, its state at any length, and the snapshots that make that quick."""

import logging
from bisect import bisect_left
from collections.abc import AsyncIterator, Callable, Sequence
from contextlib import suppress
from zlib import crc32

from msgspec import DecodeError, json

from rejoinder_events.commands import Viewer
from rejoinder_events.events import Commit
from rejoinder_events.fold import NEW_TABLE, apply
from rejoinder_events.frozen import Frozen
from rejoinder_events.positions import Positions
from rejoinder_events.state import Table
from rejoinder_server.packing import pack, unpack
from rejoinder_server.store.contract import NO_LOG, Checkpoint, Entry, Head, Store, StoreAway

log = logging.getLogger(__name__)

SNAPSHOT_EVERY = 200
"""Commits. It bounds the fold behind a cold load or a seek, and is also how many are read at a time."""

SNAPSHOT_FORMAT = 1
"""Raise it when state gains a field that old events would fill. Old snapshots are then rebuilt."""

_decode_commit = json.Decoder(Commit).decode


class _Label(Positions):
    """By which a reader chooses among snapshots."""

    session: int = 0

    @classmethod
    def at(cls, table: Table) -> "_Label":
        now = Positions.of(table)
        return cls(now.public, now.hands, now.screen, table.public.standing.session.number)


_decode_label = json.Decoder(_Label).decode


class Unreadable(Exception):
    def __init__(self, length: int) -> None:
        super().__init__(f"This table's log cannot be read at commit {length}. Ask the host to restore it.")


class WentBack(StoreAway):
    """The log no longer passes through a head that it once had: a failover, a restore or a deletion."""


def decoded(entry: Entry, length: int) -> Commit:
    try:
        return _decode_commit(entry.body)
    except (DecodeError, UnicodeDecodeError, RecursionError):
        raise Unreadable(length) from None


def applied(table: Table, commit: Commit, length: int) -> Table:
    try:
        return apply(table, commit)
    except (LookupError, AttributeError, TypeError, ValueError, AssertionError):
        # Only events that no referee wrote can fail to fold.
        raise Unreadable(length) from None


class Archive:
    def __init__(self, store: Store, table: str) -> None:
        self.store = store
        self.table = table
        self._checkpoints: list[Checkpoint] = []

    async def between(self, after: int, until: int) -> list[Commit]:
        """A short run of commits, in one read."""
        entries = await self.store.read(self.table, after, until - after) if until > after else ()
        return [decoded(entry, length) for length, entry in enumerate(entries, after + 1)]

    async def commits(
        self, after: int = 0, until: int | None = None, tip: str = ""
    ) -> AsyncIterator[tuple[Head, Commit]]:
        """Each commit with the head that it made, to `until` or the end of the log.

        They are all of one history, which has `tip`, if given, at `after`. Otherwise this raises `WentBack`.
        """
        while (count := SNAPSHOT_EVERY if until is None else min(SNAPSHOT_EVERY, until - after)) > 0:
            entries = await self._read_on(Head(after, tip), count)
            for entry in entries:
                after, tip = after + 1, entry.tip
                yield Head(after, tip), decoded(entry, after)
            if len(entries) < count:
                return

    async def _read_on(self, known: Head, count: int) -> Sequence[Entry]:
        """Reading the known entry again, in the same request, shows that the rest follow from it."""
        if not known.tip:
            return await self.store.read(self.table, known.length, count)
        entries = await self.store.read(self.table, known.length - 1, count + 1)
        if not entries or entries[0].tip != known.tip:
            raise WentBack(f"The log of table {self.table} went back while it was being read.")
        return entries[1:]

    async def contains(self, head: Head) -> bool:
        """Whether the log passes through this head. After a failover or a restore it may not."""
        return [entry.tip for entry in await self.store.read(self.table, head.length - 1, 1)] == [head.tip]

    async def state_at(self, length: int | None = None) -> tuple[Head, Table]:
        """The state after `length` commits, or all of them. Missing snapshots are made on the way."""
        head, table = await self.snapshot(length)
        async for next_head, commit in self.commits(head.length, length, head.tip):
            head, table = next_head, applied(table, commit, next_head.length)
            if head.length % SNAPSHOT_EVERY == 0:
                await self.save_snapshot(head, table)
        return head, table

    async def snapshot(self, at_most: int | None = None) -> tuple[Head, Table]:
        """The newest sound snapshot no longer than `at_most`, or the empty table."""
        found = await self.store.snapshot(self.table, 2**53 if at_most is None else at_most)
        if found is None:
            return NO_LOG, NEW_TABLE
        checkpoint, data = found
        table = _unpacked(checkpoint.head, data)
        if table and await self.contains(checkpoint.head):
            return checkpoint.head, table
        log.warning("Table %s has a stale or damaged snapshot. Rebuilding from its log.", self.table)
        await self.forget_snapshots()
        return NO_LOG, NEW_TABLE

    async def save_snapshot(self, head: Head, table: Table) -> None:
        """A snapshot is only a cache, so a store too full for one must not keep a table from opening."""
        data = pack(table)
        with suppress(StoreAway):
            await self.store.save_snapshot(
                self.table, Checkpoint(head, json.encode(_Label.at(table))), _seal(head, data) + data
            )

    async def forget_snapshots(self) -> None:
        self._checkpoints = []
        with suppress(StoreAway):
            await self.store.drop_snapshots(self.table)

    async def around(self, viewer: Viewer, moment: int) -> tuple["Mark | None", "Mark | None"]:
        """The last checkpoint before a viewer's moment, and the first at or after it."""
        return await self._straddle(lambda label: label.moment(viewer), moment)

    async def length_before_session(self, session: int) -> int:
        """Where the last checkpoint before a session stands, or 0."""
        earlier, _ = await self._straddle(lambda label: label.session, session)
        return earlier.length if earlier else 0

    async def _straddle(
        self, count: Callable[[_Label], int], wanted: int
    ) -> tuple["Mark | None", "Mark | None"]:
        def mark(checkpoint: Checkpoint) -> Mark:
            return Mark(checkpoint.head.length, count(_decode_label(checkpoint.label)))

        known = self._checkpoints
        known = self._checkpoints = [*known, *await self.store.checkpoints(self.table, _last_length(known))]
        try:
            index = bisect_left(known, wanted, key=lambda checkpoint: mark(checkpoint).moment)
            near = known[max(0, index - 1) : index + 1]
            if all([await self.contains(checkpoint.head) for checkpoint in near]):
                marks = [mark(checkpoint) for checkpoint in near]
                return marks[0] if index else None, marks[-1] if index < len(known) else None
        except DecodeError:
            pass
        await self.forget_snapshots()
        await self.state_at()
        return None, None


class Mark(Frozen):
    """A length of the log, and one viewer's moment there."""

    length: int
    moment: int


def _last_length(checkpoints: Sequence[Checkpoint]) -> int:
    return checkpoints[-1].head.length if checkpoints else 0


def _seal(head: Head, data: bytes) -> bytes:
    """Ties a snapshot to its format and to its place in the log."""
    return crc32(data, crc32(head.tip.encode(), SNAPSHOT_FORMAT)).to_bytes(4)


def _unpacked(head: Head, snapshot: bytes) -> Table | None:
    seal, data = snapshot[:4], snapshot[4:]
    try:
        return unpack(data) if seal == _seal(head, data) else None
    except DecodeError:
        return None
