"""A table's state as the bytes of a snapshot.

Cards, people and debts pile up over a campaign, and the undo history holds two earlier states of play with
nearly the same ones. Each is written once, and is shared again when read.
"""

from itertools import islice, takewhile
from operator import eq
from typing import Any

from msgspec import msgpack
from msgspec.structs import asdict, replace

from rejoinder_events.base.frozen import Frozen
from rejoinder_events.model.state import Play, Table


class _Packed(Frozen):
    table: Table
    """The play of each undo segment lacks the entries that it shares with the present."""
    shared_keys: list[dict[str, int]]
    """For each segment, how many keys each map of its play begins with that the present one also does."""


_decode = msgpack.Decoder(_Packed).decode


def pack(table: Table) -> bytes:
    now, plays, shared_keys = _maps_of(table.public.play), [], []
    for segment in table.undo_history.segments:
        earlier = _maps_of(segment.public)
        counts = {name: len([*takewhile(bool, map(eq, earlier[name], now[name]))]) for name in now}
        own = {name: _without(earlier[name], _first(now[name], count)) for name, count in counts.items()}
        plays.append(replace(segment.public, **own))
        shared_keys.append(counts)
    return msgpack.encode(_Packed(_with_earlier_play(table, plays), shared_keys))


def unpack(data: bytes) -> Table:
    packed = _decode(data)
    now, plays = _maps_of(packed.table.public.play), []
    for segment, counts in zip(packed.table.undo_history.segments, packed.shared_keys, strict=True):
        own = _maps_of(segment.public)
        whole = {name: _first(now[name], count) | own[name] for name, count in counts.items()}
        plays.append(replace(segment.public, **whole))
    return _with_earlier_play(packed.table, plays)


def _maps_of(play: Play) -> dict[str, dict[str, Any]]:
    return {name: value for name, value in asdict(play).items() if isinstance(value, dict)}


def _first(entries: dict[str, Any], count: int) -> dict[str, Any]:
    return entries if count == len(entries) else dict(islice(entries.items(), count))


def _without(entries: dict[str, Any], shared: dict[str, Any]) -> dict[str, Any]:
    """By identity, since equality passes over the order of keys inside an entry."""
    return {key: value for key, value in entries.items() if shared.get(key) is not value}


def _with_earlier_play(table: Table, plays: list[Play]) -> Table:
    segments = zip(table.undo_history.segments, plays, strict=True)
    restored = tuple(replace(segment, public=play) for segment, play in segments)
    return replace(table, undo_history=replace(table.undo_history, segments=restored))
