"""Stepping through all that this seat has seen."""

from itertools import pairwise

from textual.app import ComposeResult
from textual.binding import Binding
from textual.screen import Screen
from textual.widgets import Footer, Static

from rejoinder_client.seat import Seat
from rejoinder_client.terminal.panes import Panes
from rejoinder_client.terminal.styled_text import GOLD, MUTED, styled
from rejoinder_events.base.frozen import Frozen
from rejoinder_events.base.refusals import Refused
from rejoinder_events.model.lines import Line
from rejoinder_events.model.viewers import Viewer
from rejoinder_events.recap.queries import ReadStory
from rejoinder_events.recap.story import Story
from rejoinder_events.runtime.views import View

STEP_SECONDS = 1.0
MOMENTS = 2_000


class ReplayStep(Frozen):
    view: View
    lines_shown: int
    """How many lines of the chronicle there were."""


async def replay_of_last_session(seat: Seat) -> "Replay":
    """It opens on the last session with play in it, and reaches `MOMENTS` back from that one's end."""
    story = await seat.ask(ReadStory(), Story)
    return Replay(*await load_replay(seat, max(0, story.last - MOMENTS)), start=story.replay_start)


async def load_replay(
    seat: Seat, after: int, until: int | None = None, viewer: Viewer | None = None
) -> tuple[list[ReplayStep], list[Line]]:
    """Each moment at which something was told."""
    steps: list[ReplayStep] = []
    chronicle: list[Line] = []
    async for frame in seat.replay(after, until, viewer):
        if frame.lines:
            chronicle += frame.lines
            steps.append(ReplayStep(frame.view, len(chronicle)))
    if not steps:
        raise Refused("Nothing has happened yet.")
    return steps, chronicle


class Replay(Screen[None]):
    AUTO_FOCUS = ""
    BINDINGS = [
        Binding("left", "step(-1)", "Back", priority=True),
        Binding("right", "step(1)", "On", priority=True),
        Binding("space", "run", "Play"),
        Binding("pageup", "skip(-1)", "Last scene", priority=True),
        Binding("pagedown", "skip(1)", "Next scene", priority=True),
        Binding("escape,r", "dismiss", "Live"),
    ]

    def __init__(self, steps: list[ReplayStep], chronicle: list[Line], start: int = 0) -> None:
        """It opens at the first step from the moment `start` on."""
        super().__init__()
        self._steps, self._chronicle = steps, chronicle
        self._scenes = [
            place
            for place, (before, step) in enumerate(pairwise(steps), 1)
            if any(line.tone == "scene" for line in chronicle[before.lines_shown : step.lines_shown])
        ]
        self._place = sum(step.view.moment < start for step in steps)
        self._is_running = False

    def compose(self) -> ComposeResult:
        yield Static(id="status")
        yield Panes()
        yield Footer()

    def on_mount(self) -> None:
        self.set_interval(STEP_SECONDS, lambda: self.action_step(1) if self._is_running else None)
        self._go(self._place)

    def action_step(self, by: int) -> None:
        self._go(self._place + by)

    def action_skip(self, by: int) -> None:
        stops = [0, *self._scenes, len(self._steps) - 1][::by]
        self._go(next((stop for stop in stops if (stop - self._place) * by > 0), self._place))

    def action_run(self) -> None:
        self._is_running = not self._is_running

    def _go(self, place: int) -> None:
        self._place = max(0, min(place, len(self._steps) - 1))
        step, position = self._steps[self._place], f"  {self._place + 1} of {len(self._steps)}"
        self.query_one("#status", Static).update(styled(("Replay", f"bold {GOLD}"), (position, MUTED)))
        self.query_one(Panes).show(step.view, self._chronicle[: step.lines_shown])
