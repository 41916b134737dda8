"""Reading a log back for one viewer, from a store or a file: as frames, as stories and as an export."""

import asyncio
from bisect import bisect_left
from collections.abc import AsyncIterator
from typing import Protocol

from msgspec import json

from rejoinder_events.base.ids import SceneId
from rejoinder_events.base.refusals import Refused
from rejoinder_events.engine.fold import NEW_TABLE
from rejoinder_events.export import ExportPart, ExportReader, ExportWriter
from rejoinder_events.export.folded import CHECKPOINT_EVERY
from rejoinder_events.model.events import Commit, Event
from rejoinder_events.model.pictures import PictureId
from rejoinder_events.model.positions import Positions
from rejoinder_events.model.state import Standing, Table
from rejoinder_events.model.viewers import A_SPECTATOR, Viewer
from rejoinder_events.recap.afterwords import recap_subject, without_replaced_words
from rejoinder_events.recap.builder import RecapBuilder
from rejoinder_events.recap.sessions import may_have_begun, newest_session, opens_session, session_of
from rejoinder_events.recap.story import Story
from rejoinder_events.replay import Frame, Projector, ReplayPage, ViewerFold, eyes_for
from rejoinder_events.runtime.views import View
from rejoinder_server.history.pictures import whole_picture
from rejoinder_server.history.table_log import TableLog

PART_SIZE = 64 * 1024
"""The characters in a part of a file, or the bytes at which a replay page ends.

Parts are measured in what the viewer receives, so that their sizes reveal no private activity.
"""

_COMMITS_A_READ = 64
"""Small, so that live tables get to run between reads, and a seek reads little that it does not need."""


class Log(Protocol):
    """A log up to a fixed length. Each `before_` gives the nearest earlier checkpoint's length and state.

    Only `latest` is sure to have its journals.
    """

    latest: Table
    """The state at the end of the log."""

    async def before_moment(self, viewer: Viewer, moment: int) -> tuple[int, Table]: ...

    async def before_session(self, session: int) -> tuple[int, Table]: ...

    def commits(self, after: int) -> AsyncIterator[Commit]: ...

    async def picture(self, id: PictureId) -> bytes | None:
        """It does not ask who may see it."""


class StoredLog:
    def __init__(self, table_log: TableLog, length: int, latest: Table) -> None:
        self._table_log = table_log
        self._length = length
        self.latest = latest
        self._recent: dict[int, tuple[int, Table]] = {}
        """The last two that were read. A session's story, its afterword and its frames share them."""

    async def before_moment(self, viewer: Viewer, moment: int) -> tuple[int, Table]:
        earlier, _ = await self._table_log.around(viewer, moment)
        return await self._snapshot(earlier.length if earlier else 0)

    async def before_session(self, session: int) -> tuple[int, Table]:
        return await self._snapshot(await self._table_log.length_before_session(session))

    async def _snapshot(self, length: int) -> tuple[int, Table]:
        if not length:
            return 0, NEW_TABLE
        if (length := min(length, self._length)) not in self._recent:
            head, table = await self._table_log.state_at(length, with_journals=False)
            self._recent = dict([*self._recent.items()][-1:]) | {length: (head.length, table)}
        return self._recent[length]

    async def commits(self, after: int) -> AsyncIterator[Commit]:
        async for _, commit in self._table_log.commits(after, self._length, at_once=_COMMITS_A_READ):
            yield commit

    async def picture(self, id: PictureId) -> bytes | None:
        return await whole_picture(self._table_log.store, self._table_log.table, id)


class FileLog:
    def __init__(self, read: ExportReader) -> None:
        self.latest = read.table
        self._read = read

    async def before_moment(self, viewer: Viewer, moment: int) -> tuple[int, Table]:
        tables = self._read.checkpoints
        return self._before(bisect_left(tables, moment, key=lambda table: Positions.of(table).moment(viewer)))

    async def before_session(self, session: int) -> tuple[int, Table]:
        return self._before(bisect_left(self._read.checkpoints, session, key=session_of))

    def _before(self, index: int) -> tuple[int, Table]:
        index = max(0, index - 1)
        return index * CHECKPOINT_EVERY, self._read.checkpoints[index]

    async def commits(self, after: int) -> AsyncIterator[Commit]:
        for index in range(after, len(self._read.commits)):
            yield self._read.commits[index]

    async def picture(self, id: PictureId) -> bytes | None:
        return self._read.pictures.get(id)


class Playback:
    def __init__(self, log: Log, asker: Viewer, wanted: Viewer | None = None) -> None:
        self.log = log
        self.viewer = eyes_for(asker, wanted, log.latest)
        self.last = Positions.of(log.latest).moment(self.viewer)
        self.sessions = newest_session(self.viewer, log.latest)

    async def pages(
        self, after: int = 0, until: int | None = None, *, safety: bool = True, stage_only: bool = False
    ) -> AsyncIterator[ReplayPage]:
        """The first holds the view at moment `after`. There is always one."""
        viewer_fold, later = await self.seek(after)
        if not safety:
            viewer_fold.forget_safety()
        projector = Projector(viewer_fold, stage_only=stage_only)
        start: View | None = projector.view
        frames: list[Frame] = []
        size = len(json.encode(start))
        async for commit in later:
            if until is not None and viewer_fold.moment_after(commit) > until:
                break
            if frame := projector.frame(without_replaced_words(commit, self.log.latest.public.standing)):
                more = len(json.encode(frame))
                if size + more > PART_SIZE:
                    yield ReplayPage(tuple(frames), self.last, start)
                    start, frames, size = None, [], 0
                frames.append(frame)
                size += more
        yield ReplayPage(tuple(frames), self.last, start)

    async def view_at(self, moment: int) -> View:
        viewer_fold, _ = await self.seek(moment)
        return Projector(viewer_fold, stage_only=True).view

    async def seek(self, moment: int) -> tuple[ViewerFold, AsyncIterator[Commit]]:
        """Fold every commit up to a moment, and give those that follow."""
        length, table = await self.log.before_moment(self.viewer, moment)
        viewer_fold = ViewerFold(self.viewer, table, self.log.latest.undo_history)
        commits = self.log.commits(length)
        async for commit in commits:
            if viewer_fold.moment_after(commit) > moment:
                return viewer_fold, _starting_with(commit, commits)
            viewer_fold.add(commit)
        return viewer_fold, commits

    async def moment_at(self, wanted: int, seen_by: Viewer = A_SPECTATOR) -> int:
        """This viewer's moment just as another reached one. A spectator's is the public position."""
        length, table = await self.log.before_moment(seen_by, wanted)
        start = Positions.of(table)
        reached, moment = start.moment(seen_by), start.moment(self.viewer)
        async for commit in self.log.commits(length):
            gained = Positions.gained_in(commit)
            if reached >= wanted or reached + gained.moment(seen_by) > wanted:
                break
            reached, moment = reached + gained.moment(seen_by), moment + gained.moment(self.viewer)
        return moment

    async def story(self, session: int | None = None) -> Story:
        """Of one session, or the newest. It reads that session alone."""
        session = self.sessions if session is None else session
        if not 1 <= session <= self.sessions:
            raise Refused(f"There has been no session {session}. The newest is {self.sessions}.")
        length, table = await self.log.before_session(session)
        while may_have_begun(session, self.viewer, table, self.log.latest):
            length, table = await self.log.before_moment(A_SPECTATOR, table.public.position)
        viewer_fold = ViewerFold(self.viewer, table, self.log.latest.undo_history)
        builder = RecapBuilder(viewer_fold, session, is_newest=session == self.sessions)
        async for commit in self.log.commits(length):
            if opens_session(commit) > session:
                break
            builder.add(commit)
        afterwords = {each: await self._lifts(each) for each in builder.scenes}
        recap = recap_subject(session)
        afterwords[recap], _ = await self._afterword(recap, self.log.latest.public.standing)
        # This is one long step for a very long session, and live tables must not wait for it.
        return await asyncio.to_thread(builder.story, self.log.latest, afterwords)

    def sessions_in(self, session: int | None) -> list[int]:
        """One session, or with None the whole campaign."""
        return [*range(1, self.sessions + 1)] if session is None else [session]

    async def _lifts(self, scene: SceneId) -> list[Event]:
        """The events of every lift of the screen on a scene, oldest first."""
        events: list[Event] = []
        standing = self.log.latest.public.standing
        later = self.log.latest.public.position + 1
        # An imported log may name any position, so stop unless each is earlier than the last.
        while 0 < (position := standing.afterwords.get(scene, 0)) < later:
            lift, standing = await self._afterword(scene, standing)
            later = position
            events = lift + events
        return events

    async def _afterword(self, subject: str, standing: Standing) -> tuple[list[Event], Standing]:
        """The events of the newest afterword that `standing` knows of, and how things stood before it."""
        if (position := standing.afterwords.get(subject)) is None:
            return [], standing
        pages = [page async for page in Playback(self.log, A_SPECTATOR).pages(position - 1, position)]
        assert pages[0].view
        events = [event for page in pages for frame in page.frames for event in frame.events]
        return events, pages[0].view.public.standing

    async def export(self) -> AsyncIterator[ExportPart]:
        """A part may end in the middle of a line, since a line may be of any length."""
        writer = ExportWriter(self.viewer, self.log.latest)
        unsent, moment = writer.header(), 0
        async for line, gained in self._export_lines(writer):
            unsent, moment = unsent + line, moment + gained
            ready = len(unsent) - len(unsent) % PART_SIZE
            for start in range(0, ready, PART_SIZE):
                yield ExportPart(unsent[start : start + PART_SIZE], moment, self.last)
            unsent = unsent[ready:]
        yield ExportPart(unsent + writer.trailer(), moment, self.last)

    async def _export_lines(self, writer: ExportWriter) -> AsyncIterator[tuple[str, int]]:
        """Each with the moments that it adds."""
        async for commit in self.log.commits(0):
            yield writer.line_for(commit), Positions.gained_in(commit).moment(self.viewer)
        for id in sorted(writer.pictures):
            if data := await self.log.picture(id):
                yield writer.picture_line(data), 0


async def _starting_with(first: Commit, rest: AsyncIterator[Commit]) -> AsyncIterator[Commit]:
    yield first
    async for commit in rest:
        yield commit
