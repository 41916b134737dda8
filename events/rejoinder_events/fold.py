"""Folding whole commits: their events, then the counters and the journal."""

from collections.abc import Iterable
from functools import reduce
from typing import TypeVar

from msgspec.structs import replace

from rejoinder_events.events import Commit, HandEvent
from rejoinder_events.evolve import evolve
from rejoinder_events.ids import SeatId
from rejoinder_events.journal import record
from rejoinder_events.state import EMPTY_HAND, Action, Hand, Journal, Public, Screen, Table

Counted = TypeVar("Counted", Public, Hand, Screen)

NEW_TABLE = Table()


def fold(commits: Iterable[Commit], table: Table = NEW_TABLE) -> Table:
    return reduce(apply, commits, table)


def apply(table: Table, commit: Commit) -> Table:
    return seal(table, reduce(evolve, commit.events, table), commit)


def seal(before: Table, after: Table, commit: Commit) -> Table:
    """Finish a commit whose events have already turned `before` into `after`."""
    journal = after.journal
    if undoable := tuple([event for event in commit.events if event.undoable]):
        stretches = record(before, after, Action(commit.id, undoable))
        journal = Journal(stretches, (), journal.undone, journal.struck)
    return counted(after, commit, journal)


def counted(table: Table, commit: Commit, journal: Journal) -> Table:
    """Move on the position of each layer that a commit touched, and its beat where prompts are renewed."""
    renewed: dict[str, bool] = {}
    hands_renewed: dict[SeatId, bool] = {}
    for event in commit.events:
        if isinstance(event, HandEvent):
            for seat in event.seats:
                hands_renewed[seat] = event.renews_prompts or hands_renewed.get(seat, False)
        elif not renewed.get(event.layer):
            renewed[event.layer] = event.renews_prompts
    hands = table.hands
    if hands_renewed:
        hands = hands | {
            seat: _moved(hands.get(seat, EMPTY_HAND), new) for seat, new in hands_renewed.items()
        }
    return Table(
        _moved(table.public, renewed["public"]) if "public" in renewed else table.public,
        hands,
        _moved(table.screen, renewed["screen"]) if "screen" in renewed else table.screen,
        table.vault,
        journal,
    )


def _moved(layer: Counted, renewed: bool) -> Counted:
    return replace(layer, position=layer.position + 1, beat=layer.beat + renewed)
