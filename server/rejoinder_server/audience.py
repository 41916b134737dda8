"""The sockets at one table on this node, and one frame for each group of them that sees the same."""

from collections import Counter
from typing import TYPE_CHECKING

from rejoinder_events.commands import A_SPECTATOR, THE_GM, Viewer
from rejoinder_events.events import Commit
from rejoinder_events.frozen import Frozen
from rejoinder_events.ids import SeatId
from rejoinder_events.protocol import Message, Update
from rejoinder_events.state import Table
from rejoinder_events.updates import update_for
from rejoinder_events.views import View, gm_view, open_view, player_view
from rejoinder_server import wire

if TYPE_CHECKING:
    from rejoinder_server.visitor import Visitor


class Sight(Frozen):
    """A state, with the two views that every commit needs."""

    table: Table
    opened: View
    gm: View

    @classmethod
    def of(cls, table: Table) -> "Sight":
        opened = open_view(table.public)
        return cls(table, opened, gm_view(opened, table))

    def view(self, viewer: Viewer) -> View:
        if viewer.role == "gm":
            return self.gm
        return player_view(self.opened, viewer.seat, self.table.hands.get(viewer.seat))


class Audience:
    def __init__(self) -> None:
        self._gms: dict[Visitor, None] = {}
        self._others: dict[Visitor, None] = {}
        self.counts: Counter[Viewer] = Counter()

    def __bool__(self) -> bool:
        return bool(self.counts)

    def everyone(self) -> "list[Visitor]":
        return [*self._gms, *self._others]

    def seats(self) -> list[SeatId]:
        return sorted(viewer.seat for viewer in self.counts if viewer.seat)

    def add(self, visitor: "Visitor") -> None:
        self._group_of(visitor)[visitor] = None
        self.counts[visitor.viewer] += 1

    def discard(self, visitor: "Visitor") -> None:
        if visitor in self._group_of(visitor):
            del self._group_of(visitor)[visitor]
            self.counts -= Counter([visitor.viewer])

    def _group_of(self, visitor: "Visitor") -> "dict[Visitor, None]":
        return self._gms if visitor.viewer.role == "gm" else self._others

    def tell(self, message: Message) -> None:
        frame = wire.frame(message)
        for visitor in self.everyone():
            visitor.send(frame)

    def show(self, commit: Commit, before: Sight, after: Sight) -> None:
        shared = update_for(A_SPECTATOR, commit, before.opened, after.opened)
        shared_frame = _frame(shared)
        own = self._own_frames(commit, before, after, shared) if after.table.hands else {}
        for visitor in self._others:
            if frame := own.get(visitor.viewer.seat, shared_frame):
                visitor.send(frame)
        if self._gms and (frame := _frame(update_for(THE_GM, commit, before.gm, after.gm, shared))):
            for visitor in self._gms:
                visitor.send(frame)

    def _own_frames(
        self, commit: Commit, before: Sight, after: Sight, shared: Update | None
    ) -> dict[SeatId, bytes]:
        """For the seats whose hand has changed, or gives them prompts of their own."""
        frames = {}
        for seat, hand in after.table.hands.items():
            viewer = Viewer("player", seat)
            differs = hand.play.scene or hand.has_spent or hand is not before.table.hands.get(seat)
            if differs and viewer in self.counts:
                frames[seat] = _frame(
                    update_for(viewer, commit, before.view(viewer), after.view(viewer), shared)
                )
        return frames


def _frame(update: Update | None) -> bytes:
    return wire.frame(update) if update else b""
