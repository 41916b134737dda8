"""One table on one node: decide, store, then show, with one command in flight."""

import asyncio
import logging
from collections import deque
from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import partial
from typing import TYPE_CHECKING

from msgspec import Struct, json

from rejoinder_events.commands import THE_HOST, Command, Request, Viewer
from rejoinder_events.decide import Decision, decide
from rejoinder_events.events import Commit
from rejoinder_events.protocol import Close, StoreStatus, Welcome
from rejoinder_events.refusals import Refusal, Refused
from rejoinder_events.state import Table
from rejoinder_events.table.links import admit
from rejoinder_events.table.sessions import CloseSession, ReplaceSeed
from rejoinder_events.views import receives
from rejoinder_server.archive import SNAPSHOT_EVERY, Archive, Unreadable, applied
from rejoinder_server.attendance import Attendance
from rejoinder_server.audience import Audience, Sight
from rejoinder_server.chronicle import read_page
from rejoinder_server.store.contract import NO_LOG, Append, Entry, Head, Outcome, StoreAway

if TYPE_CHECKING:
    from rejoinder_server.node import Node
    from rejoinder_server.visitor import Visitor

log = logging.getLogger(__name__)

NO_ENTRY = "This link does not work. It may have been replaced: ask for a new one."
RETRY_SECONDS = 0.25

_encode = json.Encoder().encode
_BROKEN_RULE = Refusal("unavailable", "The referee failed on that command, and nothing changed.")


class Submission(Struct, eq=False):
    sender: Viewer
    request: Request
    answer: Callable[[Request, Refusal | None, bool], None]
    """Called once, with any refusal, and with whether an update has already acknowledged the command."""
    visitor: "Visitor | None" = None


class Room:
    def __init__(self, node: "Node", archive: Archive, head: Head, table: Table, last_at: int) -> None:
        self.node = node
        self.archive = archive
        self.head = head
        self.sight = Sight.of(table)
        self.audience = Audience()
        self.attendance = Attendance(node, archive.table, self.audience)
        self.last_at = last_at
        self.away = False
        self.busy = False
        self.closed = False
        self._queue: deque[Submission] = deque()
        self._next_catch_up: asyncio.Event | None = None

    # Coming and going

    def admit(self, key: str) -> Viewer:
        viewer = None if self.closed else admit(self.sight.table, key)
        if viewer is None:
            raise Refused(NO_ENTRY, "forbidden")
        if viewer.role == "guest" and self.sight.table.public.standing.locked:
            raise Refused("The GM has locked this table. Ask them to open it.", "forbidden")
        return viewer

    def enter(self, visitor: "Visitor") -> None:
        limits, viewer = self.node.settings.limits, visitor.viewer
        if self.audience.counts[viewer] >= (limits.sockets_a_seat if viewer.seat else limits.spectators):
            raise Refused("This link is open in too many places.", "limit")
        self.audience.add(visitor)
        visitor.tell(self.attendance.presence)
        self.attendance.sweep(0)

    def leave(self, visitor: "Visitor") -> None:
        self.audience.discard(visitor)
        self.attendance.sweep(0)

    async def welcome(self, viewer: Viewer) -> Welcome:
        """The table as it stands at the call, whatever is committed while the chronicle is read."""
        sight = self.sight
        return Welcome(
            viewer, sight.view(viewer), await read_page(self.archive, self.head.length, sight, viewer)
        )

    def close(self, code: Close, reason: str) -> None:
        self.closed = True
        self.node.rooms.forget(self)
        for visitor in self.audience.everyone():
            visitor.dismiss(code, reason)
        self._release_waiters()
        while self._queue:
            submission = self._queue.popleft()
            submission.answer(submission.request, Refusal("unavailable", reason), False)

    # The way of a command

    def submit(self, submission: Submission) -> None:
        self._queue.append(submission)
        self._advance()

    async def perform(self, command: Command, sender: Viewer = THE_HOST, prompt: str = "") -> None:
        """Carry out a command of the server's own. Raises `Refused`."""
        done: asyncio.Future[Refusal | None] = asyncio.get_running_loop().create_future()

        def answer(request: Request, refusal: Refusal | None, already_told: bool) -> None:
            if not done.done():
                done.set_result(refusal)

        self.submit(Submission(sender, Request(self.node.dice.token(96), command, prompt), answer))
        if refusal := await done:
            raise Refused(refusal.message, refusal.reason)

    def _advance(self) -> None:
        while not (self.busy or self.closed or self.node.draining):
            if self._next_catch_up:
                self._slowly(self._catch_up_for_waiters)
            elif not self._queue:
                return
            elif (visitor := self._queue[0].visitor) and not visitor.admitted:
                self._queue.popleft()
            else:
                self._decide(self._queue[0])

    def _decide(self, submission: Submission) -> None:
        sender, sight, node = submission.sender, self.sight, self.node
        try:
            ruling = decide(
                sight.table, sender, submission.request, node.dice, node.now(), sight.view(sender)
            )
            if isinstance(ruling, Decision) and ruling.commit.events:
                # Views are built first, so that no state is stored that could not be shown.
                self._store(ruling.commit, Sight.of(ruling.table))
                return
        except Exception:
            log.exception(
                "Table %s failed on %s.", self.archive.table, type(submission.request.command).__name__
            )
            ruling = _BROKEN_RULE
        refusal = ruling if isinstance(ruling, Refusal) else None
        self._slowly(partial(self._answer_unstored, submission, refusal))

    def _store(self, commit: Commit, after: Sight) -> None:
        entry = Entry(commit.id, self.node.next_tip(), _encode(commit))
        append = Append(self.archive.table, self.head, entry)

        def settle(outcome: Outcome) -> None:
            if self.closed:
                self.busy = False
            elif outcome is Outcome.STORED:
                self._stored(commit, after, Head(self.head.length + 1, entry.tip))
            elif outcome is Outcome.UNKNOWN:
                self.set_away(True)
                asyncio.get_running_loop().call_later(RETRY_SECONDS, self.node.committer.add, append, settle)
            elif outcome is Outcome.REPEATED:
                self._slowly(partial(self._acknowledge, self._queue[0]))
            else:
                self._slowly(self._catch_up)

        self.busy = True
        self.node.committer.add(append, settle)

    def _stored(self, commit: Commit, after: Sight, head: Head) -> None:
        submission, before = self._queue.popleft(), self.sight
        self.busy = False
        self.node.commits += 1
        if self.away:
            self.set_away(False)
        self._show(commit, after, head)
        told = any(receives(submission.sender, event) for event in commit.events)
        submission.answer(submission.request, None, told)
        self._check_keys(before)
        if head.length % SNAPSHOT_EVERY == 0:
            self.node.start(self.archive.save_snapshot(head, after.table))
        if before.table.public.standing.session.open and not after.table.public.standing.session.open:
            self.node.start(self.node.back_up())
        self._advance()

    def _show(self, commit: Commit, after: Sight, head: Head) -> None:
        before, self.sight, self.head, self.last_at = self.sight, after, head, commit.at
        self.audience.show(commit, before, after)

    def _check_keys(self, before: Sight) -> None:
        """A replaced link, a removed seat or a lock takes effect on open sockets."""
        old, new = before.table, self.sight.table
        if old.vault.keys is new.vault.keys and old.public.standing.locked == new.public.standing.locked:
            return
        for visitor in self.audience.everyone():
            try:
                self.admit(visitor.key)
            except Refused as refused:
                visitor.dismiss(Close.NO_ENTRY, refused.message)

    # Everything below waits on the store, and is rare

    def _slowly(self, step: Callable[[], Awaitable[None]]) -> None:
        self.busy = True
        self.node.start(self._persist(step))

    async def _persist(self, step: Callable[[], Awaitable[None]]) -> None:
        while not self.closed:
            try:
                await step()
                self.set_away(False)
                break
            except StoreAway:
                self.set_away(True)
                await asyncio.sleep(RETRY_SECONDS)
            except Unreadable as unreadable:
                log.error("Table %s: %s", self.archive.table, unreadable)
                self.close(Close.UNREADABLE, str(unreadable))
        self.busy = False
        self._advance()

    async def _answer_unstored(self, submission: Submission, refusal: Refusal | None) -> None:
        """Before refusing, look for the command in the log, and decide again if the log has moved on."""
        head = self.head
        if await self.node.store.holds(self.archive.table, submission.request.id):
            await self._acknowledge(submission)
            return
        await self._catch_up()
        if self.head == head:
            self.node.refusals += bool(refusal)
            self._answer(submission, refusal)

    async def _acknowledge(self, submission: Submission) -> None:
        await self._catch_up()
        self._answer(submission, None)

    def _answer(self, submission: Submission, refusal: Refusal | None) -> None:
        if not self.closed:
            self._queue.remove(submission)
            submission.answer(submission.request, refusal, False)

    async def caught_up(self) -> None:
        """Wait until this node has all that the store had at the call. Raises `StoreAway`."""
        if not self.away:
            await self.wake().wait()
        if self.away:
            raise StoreAway

    def wake(self) -> asyncio.Event:
        """Another node may have changed the table."""
        done = self._next_catch_up = self._next_catch_up or asyncio.Event()
        self._advance()
        return done

    async def _catch_up_for_waiters(self) -> None:
        done, self._next_catch_up = self._next_catch_up, None
        try:
            await self._catch_up()
        finally:
            if done:
                done.set()

    def _release_waiters(self) -> None:
        if self._next_catch_up:
            self._next_catch_up.set()
            self._next_catch_up = None

    async def _catch_up(self) -> None:
        (head,) = await self.node.store.heads([self.archive.table])
        if head is None:
            raise StoreAway
        if head == NO_LOG:
            self.close(Close.NO_ENTRY, NO_ENTRY)
        elif head != self.head:
            await self._follow()

    async def _follow(self) -> None:
        known = self.head
        log_from_known = self.archive.commits(known.length - 1)
        first = await anext(log_from_known, None)
        if first is None or first[0] != known:
            await self._start_over()
            return
        async for head, commit in log_from_known:
            before = self.sight
            self._show(commit, Sight.of(applied(before.table, commit, head.length)), head)
            self._check_keys(before)

    async def _start_over(self) -> None:
        """The log has gone back, or taken another path. What survived is the truth."""
        log.warning("The log of table %s has gone back. Following what survived.", self.archive.table)
        self.head, table = await self.archive.state_at()
        self.sight = Sight.of(table)
        for visitor in self.audience.everyone():
            visitor.dismiss(Close.RESTARTING, "The table has gone back to its last stored state.")
        reseed = Request(self.node.dice.token(96), ReplaceSeed())
        self._queue.appendleft(Submission(THE_HOST, reseed, lambda *_: None))

    def set_away(self, away: bool) -> None:
        if away != self.away:
            self.away = away
            self.audience.tell(StoreStatus(away))
        if away:
            self._release_waiters()

    async def close_idle_session(self) -> None:
        with suppress(Refused):  # Another node was first.
            await self.perform(CloseSession())

    @property
    def has_idle_session(self) -> bool:
        idle_seconds = (self.node.now() - self.last_at) / 1000
        is_open = self.sight.table.public.standing.session.open
        return is_open and not self.busy and idle_seconds > self.node.settings.limits.idle_session_seconds
