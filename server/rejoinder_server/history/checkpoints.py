"""What is stored beside a log to make reading it quick: a label every 200 commits, and some snapshots."""

import asyncio
import zlib
from collections import defaultdict
from collections.abc import Sequence
from functools import cache

from msgspec import DecodeError, json, msgpack
from msgspec.structs import replace

from rejoinder_events.base.catalog import catalog
from rejoinder_events.base.ids import SeatId
from rejoinder_events.export.folded import CHECKPOINT_EVERY as CHECKPOINT_EVERY
from rejoinder_events.model.events import Commit
from rejoinder_events.model.positions import Positions
from rejoinder_events.model.state import Table
from rejoinder_events.model.timeline import Journals
from rejoinder_events.model.viewers import Viewer
from rejoinder_events.table.sessions import is_between_sessions
from rejoinder_server.history.snapshots import pack, unpack
from rejoinder_server.store.contract import NO_LOG, Checkpoint, Head

SNAPSHOT_BYTES_A_COMMIT = 256
"""Snapshots are spaced so that they take about this much a commit, and so no more room than the log."""

SNAPSHOT_FORMAT = 4
"""Raise it when state gains a field that old events would fill. Old checkpoints are then rebuilt."""

_EVERYONE = ""


class Label(Positions):
    """Where the table stands at a checkpoint."""

    head: Head = NO_LOG
    session: int = 0
    snapshot: int = 0
    """The length of the newest lasting snapshot, at this checkpoint or before it."""
    snapshot_due: int = 0
    """The length from which the next lasting snapshot may be written."""
    spare: int = 0
    """The length of a snapshot that was made between sessions before one was due. The next replaces it."""
    receivers: dict[SeatId, int] | None = None
    """Kept for an interval that is mostly private. A seat's bit N is set if it receives commit N."""

    @property
    def has_snapshot(self) -> bool:
        return self.head.length in (self.snapshot, self.spare)

    def lengths_for(self, viewer: Viewer) -> Sequence[int]:
        """The commits of this interval that a viewer may have received, newest first."""
        lengths = range(self.head.length, self.head.length - CHECKPOINT_EVERY, -1)
        if self.receivers is None or viewer.role == "gm":
            return lengths
        bits = self.receivers.get(_EVERYONE, 0) | self.receivers.get(viewer.seat, 0)
        return [each for each in lengths if bits >> (each - 1) % CHECKPOINT_EVERY & 1] if bits else ()


_decode_label = json.Decoder(Label).decode


def receivers_of(interval: Sequence[Commit]) -> dict[SeatId, int]:
    receivers: dict[SeatId, int] = defaultdict(int)
    for place, commit in enumerate(interval):
        gained = Positions.gained_in(commit)
        for seat in [_EVERYONE] if gained.public else gained.hands:
            receivers[seat] |= 1 << place
    return dict(receivers)


async def with_snapshot_if_due(label: Label, previous: Label, table: Table) -> tuple[Checkpoint, bytes]:
    """What to store. Until a snapshot is due there is no data, and the label points to the last one.

    Between sessions there is always data, since that is where a table is most often loaded.
    """
    length = label.head.length
    label = replace(label, snapshot=previous.snapshot, snapshot_due=previous.snapshot_due)
    is_due = length >= previous.snapshot_due
    if not (is_due or is_between_sessions(table)):
        return write_label(replace(label, spare=previous.spare)), b""
    data = await asyncio.to_thread(write_snapshot, label.head, table)
    if not is_due:
        return write_label(replace(label, spare=length)), data
    due = length + len(data) // SNAPSHOT_BYTES_A_COMMIT
    return write_label(replace(label, snapshot=length, snapshot_due=due)), data


def write_label(label: Label) -> Checkpoint:
    return Checkpoint(label.head, _sealed(label.head, json.encode(label)))


def read_label(checkpoint: Checkpoint) -> Label | None:
    """None if it is damaged, or of another format."""
    data = _unsealed(checkpoint.head, checkpoint.label)
    label = _decode_label(data) if data else None
    return label if label and label.head == checkpoint.head else None


def write_snapshot(head: Head, table: Table) -> bytes:
    """The journals are compressed apart from the rest, since most readers have no use for them."""
    parts = pack(replace(table, journals=Journals())), msgpack.encode(table.journals)
    # A small snapshot is written at every checkpoint anyway, so compressing it would gain nothing.
    level = 1 if sum(map(len, parts)) > CHECKPOINT_EVERY * SNAPSHOT_BYTES_A_COMMIT else 0
    return _sealed(head, b"".join(zlib.compress(part, level) for part in parts))


def read_snapshot(head: Head, snapshot: bytes, *, with_journals: bool = True) -> Table | None:
    """None if it is damaged, or of another format."""
    if not (data := _unsealed(head, snapshot)):
        return None
    first_part = zlib.decompressobj()
    try:
        table = unpack(first_part.decompress(data))
        if not with_journals:
            return table
        return replace(table, journals=msgpack.decode(zlib.decompress(first_part.unused_data), type=Journals))
    except DecodeError:
        return None


def _sealed(head: Head, data: bytes) -> bytes:
    """The checksum ties the data to its format, the installed procedures and its place in the log."""
    return b"%08x" % zlib.crc32(data, zlib.crc32(head.tip.encode() + _procedures(), SNAPSHOT_FORMAT)) + data


@cache
def _procedures() -> bytes:
    """Another version of a procedure may fold the same events into another state."""
    return json.encode(catalog().versions, order="sorted")


def _unsealed(head: Head, sealed: bytes) -> bytes:
    data = sealed[8:]
    return data if sealed == _sealed(head, data) else b""
