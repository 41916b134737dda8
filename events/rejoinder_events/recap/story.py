"""What a viewer is told of one session."""

from itertools import groupby

from rejoinder_events.base.frozen import Frozen, Stored
from rejoinder_events.base.ids import CommandId, SceneId, TextId
from rejoinder_events.procedure.charts import Chart
from rejoinder_events.procedure.records import Secret, TurningPoint
from rejoinder_events.verify import Ledger

CHANGED, HOW, NEW, OPEN = "What changed", "How it went", "What is new", "What is open"
SHARED_SECTIONS = ("", CHANGED, HOW, NEW, OPEN)
"""In their order. The first has no title, and is for the GM's own opening."""
IN_PRIVATE, BEHIND_SCREEN = "In private", "Behind the screen"


class Chapter(Frozen):
    """One scene, or as much of it as fell in this session."""

    scene: SceneId
    kind: str
    title: str
    first: int
    last: int
    summary: str
    """How it ended. Empty while it goes on."""
    covert: bool
    chart: Chart | None
    secrets: tuple[Secret, ...]
    """For the GM alone."""
    lifted: tuple[Secret, ...]
    """The secrets that the GM has shown to everyone."""


class Luck(Frozen):
    """One player's dice of one size."""

    name: str
    sides: int
    tally: tuple[int, ...]
    """How often each face came up, or for a big die each tenth of its faces."""
    typed: int
    mean: float
    margin: float
    """Nineteen times in twenty, as many fair dice have a mean this close to the middle face."""


class Quote(Stored):
    """Words that a recap took from the table, so that they can leave it again."""

    id: TextId
    words: str
    action: CommandId = ""
    """What put them there, where undoing it takes them back."""


class Paragraph(Stored):
    heading: str
    text: str
    items: tuple[str, ...] = ()
    """A list under the text. Only the GM's secrets come as one."""
    private: bool = False
    """Not everyone at the table may read it."""
    quotes: tuple[Quote, ...] = ()
    """An editor sends these back with the new text."""
    was: str = ""
    """The text before the edit. An editor sends it back too, which shows what the GM changed."""
    section: str = ""
    """The title that it stands under."""
    id: str = ""
    """Names an automatic paragraph, so that an edit stays with it. Empty for one that the GM added."""
    action: CommandId = ""
    """Undoing this takes the paragraph away, and the GM's words for it too."""
    covers: tuple[int, ...] = ()
    """Set once it is edited: a checksum of each automatic sentence that the GM's words stand in for."""


class Story(Frozen):
    campaign: str
    session: int
    sessions: int
    title: str
    first: int
    """The viewer's moment before the session."""
    last: int
    chapters: tuple[Chapter, ...]
    turning_points: tuple[TurningPoint, ...]
    luck: tuple[Luck, ...]
    dice: tuple[Ledger, ...]
    recap: tuple[Paragraph, ...]
    """One that the GM has emptied is still here, with no text, for an editor to send back."""
    highlights: tuple[TurningPoint, ...]
    edited: bool
    private: str = ""
    """Such as `GM only`. Empty in the version for everyone."""
    played: bool = False
    """Whether anything happened that a recap tells."""

    @property
    def sections(self) -> list[tuple[str, list[Paragraph]]]:
        """The paragraphs to show, under their titles."""
        shown = [each for each in self.recap if each.text or each.items]
        return [(title, [*group]) for title, group in groupby(shown, lambda each: each.section)]

    @property
    def replay_start(self) -> int:
        """The moment at which its first scene opens, or else its own first."""
        return self.chapters[0].first if self.chapters else min(self.first + 1, self.last)

    @property
    def file_heading(self) -> str:
        title = self.campaign or "The story so far"
        return f"{title} ({self.private})" if self.private else title

    @property
    def heading(self) -> str:
        return f"Session {self.session}: {self.title}" if self.title else f"Session {self.session}"
