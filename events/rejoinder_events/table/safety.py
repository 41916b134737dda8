"""The pause, lines and veils. No event here names its sender, and none enters a recap."""

from typing import Literal

from msgspec.structs import replace

from rejoinder_events.commands import Command, SeatCommand
from rejoinder_events.events import StandingEvent
from rejoinder_events.evolve import evolves
from rejoinder_events.ids import TextId
from rejoinder_events.limits import LIST_LENGTH, check_room
from rejoinder_events.narrate import Line, Names, narrates
from rejoinder_events.referee import Referee, decides
from rejoinder_events.refusals import Refused
from rejoinder_events.state import Boundary, Standing
from rejoinder_events.text import checked_line


class Pause(SeatCommand, tag="pause"):
    pass


class Resume(Command, tag="resume"):
    pass


class AddBoundary(SeatCommand, tag="add_boundary"):
    """A line is never in the story. A veil happens off screen. The GM removes one by striking it."""

    kind: Literal["line", "veil"]
    text: str


class SafetyEvent(StandingEvent):
    pass


class Paused(SafetyEvent, tag="paused"):
    pass


class Resumed(SafetyEvent, tag="resumed"):
    pass


class BoundaryAdded(SafetyEvent, tag="boundary_added"):
    id: TextId
    boundary: Boundary

    @property
    def text_id(self) -> TextId:
        return self.id


def refuse_if_paused(referee: Referee) -> None:
    if referee.table.public.standing.paused:
        raise Refused("The table is paused until the GM resumes.", "paused")


@decides
def pause(referee: Referee, command: Pause) -> None:
    if not referee.standing.paused:
        referee.emit(Paused())


@decides
def resume(referee: Referee, command: Resume) -> None:
    if referee.standing.paused:
        referee.emit(Resumed())


@decides
def add_boundary(referee: Referee, command: AddBoundary) -> None:
    check_room(len(referee.standing.boundaries), LIST_LENGTH, "lines and veils")
    referee.emit(BoundaryAdded(referee.dice.token(), Boundary(command.kind, checked_line(command.text))))


@evolves
def _(standing: Standing, event: Paused | Resumed) -> Standing:
    return replace(standing, paused=isinstance(event, Paused))


@evolves
def _(standing: Standing, event: BoundaryAdded) -> Standing:
    return replace(standing, boundaries=standing.boundaries | {event.id: event.boundary})


@narrates
def _(event: Paused | Resumed, name: Names) -> Line:
    return Line("Someone has paused the table." if isinstance(event, Paused) else "Play resumes.", "note")


@narrates
def _(event: BoundaryAdded, name: Names) -> Line:
    return Line(f"A new {event.boundary.kind}: {event.boundary.text}", "note", id=event.id)
