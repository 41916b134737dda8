"""Which session play belongs to.

A session runs until the next opens. A private scene cannot open one, since the others would learn of it.
So from the first step of one after a session has closed, private play belongs to the next.
"""

from rejoinder_events.model.events import Commit, Event, InHand, SceneEvent
from rejoinder_events.model.state import Table
from rejoinder_events.model.viewers import Viewer
from rejoinder_events.table.sessions import SessionOpened, is_between_sessions
from rejoinder_events.table.staging import SceneClosed, SceneOpened, SceneResumed


def session_of(table: Table) -> int:
    """The first takes in the table's set-up."""
    return max(1, table.public.standing.session.number)


def newest_session(viewer: Viewer, head: Table) -> int:
    """One more than the table's, for a viewer whose private scene has begun the next evening."""
    timelines = [each for seat, each in head.journals.hands.items() if _holds(viewer, seat)]
    occasions = [
        at for each in timelines for scene in each.scenes.values() for at in (scene.opened, scene.closed)
    ]
    sessions = [at.session for at in occasions if at and at.action not in head.undo_history.undone]
    return max([session_of(head), *sessions])


def opens_session(commit: Commit) -> int:
    """The number of the session that a commit opens, or 0."""
    return next((event.number for event in commit.events if isinstance(event, SessionOpened)), 0)


def is_private_step(event: Event) -> bool:
    return type(event) is InHand and isinstance(
        event.event, SceneEvent | SceneOpened | SceneResumed | SceneClosed
    )


def may_have_begun(session: int, viewer: Viewer, table: Table, head: Table) -> bool:
    """Whether a viewer's private play may have begun a session that an earlier `table` has yet to open."""
    has_played = any(each.scenes for seat, each in head.journals.hands.items() if _holds(viewer, seat))
    return has_played and is_between_sessions(table) and session_of(table) == session - 1


def _holds(viewer: Viewer, hand: str) -> bool:
    return viewer.role == "gm" or viewer.seat == hand
