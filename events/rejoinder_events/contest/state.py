"""A contest in progress: what is seen of it, and what the GM alone knows."""

from typing import Literal, TypeAlias

from rejoinder_events.characters import Part
from rejoinder_events.contest.rules import Attempt, Band, ContestRules, Simple, Skill
from rejoinder_events.dice import Faces
from rejoinder_events.ids import CharId, SeatId, TextId
from rejoinder_events.scenes import Backstage, Scene
from rejoinder_events.state import Seen

Step: TypeAlias = Literal["reaction", "skill", "counter", "weighing", "haggling", "declined"]

DIFFICULTY = "Difficulty"


class Modifier(Part):
    to: CharId
    name: str
    amount: int
    card: TextId = ""
    """The clue behind a modifier for leverage."""
    once: bool = False
    """Set where it counts for this test and not the next."""
    skill: Skill | None = None
    """Set where it counts only with this skill, and only for the matter at hand."""


class Score(Part):
    """One side's roll. All that is seen of a veiled side is its total."""

    total: int
    skill: str = ""
    faces: Faces = ()
    """The d100, then any d20s that it penetrated into."""
    mastery: int = 0
    modifiers: tuple[Modifier, ...] = ()


class Result(Part):
    defender: CharId
    margin: int
    winner: CharId
    """Empty in a stalemate."""
    band: Band | None
    """In mutual aggression it is the winner's degree of success, and a stalemate has none."""
    final: bool


class Tally(Part):
    """A test as it stands."""

    scores: dict[CharId, Score]
    results: tuple[Result, ...] = ()
    """One for each defender, and none for a simple roll."""
    simple: Simple | None = None
    passed: bool = False
    """Whether the aggressor has succeeded: before a crowd, with more than half of it."""

    @property
    def swayed(self) -> int:
        """How many of the defenders the aggressor has beaten."""
        return sum(result.margin > 0 for result in self.results)

    @property
    def middle(self) -> Result:
        """The result that speaks for the whole test. In a crowd it is the median."""
        return sorted(self.results, key=lambda result: result.margin)[(len(self.results) - 1) // 2]


class Thresholds(Part):
    """A margin below `low` or above `high` is final."""

    low: int
    high: int


ONE_SIDED = Thresholds(-25, 50)
MUTUAL = Thresholds(-50, 50)


class Leverage(Part):
    by: CharId
    card: TextId


class Effect(Part):
    """What an outcome does in the open. The fields are those of `Outcome`."""

    reaction: int = 0
    seconds: int = 0
    price: int = 0
    morale: bool = False


class Contest(Scene, tag="contest", kw_only=True):
    rules: ContestRules
    aggressor: CharId
    defenders: tuple[CharId, ...]
    veiled: tuple[CharId, ...]
    """The sides that the GM rolls for in private: NPCs, and the defenders of a covert test."""
    covert: bool = False
    crowd: bool = False
    mutual: bool = False
    heroic: bool = False
    duration: str = ""
    thresholds: Thresholds = ONE_SIDED
    step: Step = "reaction"
    judged: tuple[CharId, ...] = ()
    """The NPCs whose reaction the GM has settled for this scene."""
    number: int = 1
    """The place in its plan of the test at hand."""
    planned: Skill | None = None
    """Never set for a veiled aggressor."""
    simple: Simple | None = None
    skill: Skill | None = None
    """As the table is told it. See `tricks`."""
    counters: dict[CharId, str] = {}
    """A veiled defender's is blank, for countering with Skilled Liar would give a lie away."""
    allowed: tuple[str, ...] = ()
    """Further counters that the GM allows."""
    modifiers: tuple[Modifier, ...] = ()
    fearful: tuple[CharId, ...] = ()
    leverage: Leverage | None = None
    """A clue that waits for the GM to give it a worth."""
    played: tuple[TextId, ...] = ()
    tally: Tally | None = None
    content: tuple[CharId, ...] = ()
    """The PCs who have let the tally stand."""
    haggled: bool = False

    @property
    def sides(self) -> tuple[CharId, ...]:
        return (self.aggressor, *self.defenders)

    @property
    def defender(self) -> CharId:
        return self.defenders[0]

    @property
    def yet_to_counter(self) -> list[CharId]:
        return [each for each in self.defenders if each not in self.counters]

    @property
    def attack(self) -> Skill:
        """The skill that the aggressor has picked."""
        assert self.skill
        return self.skill

    @property
    def rolled(self) -> Tally:
        """The test being weighed."""
        assert self.tally
        return self.tally

    @property
    def regards(self) -> list[tuple[CharId, CharId]]:
        """Whose reaction to whom bears on the test."""
        pairs = [(each, self.aggressor) for each in self.defenders]
        return [*pairs, (self.aggressor, self.defender)] if self.mutual else pairs

    def opponents(self, character: CharId) -> tuple[CharId, ...]:
        return self.defenders if character == self.aggressor else (self.aggressor,)


class Workings(Backstage, tag="contest"):
    hand: SeatId = ""
    attempts: tuple[Attempt, ...] = ()
    reaction: int | None = None
    reaction_modifier: int = 0
    skills: dict[CharId, str] = {}
    """What each veiled side last picked."""
    modifiers: tuple[Modifier, ...] = ()
    fearful: tuple[CharId, ...] = ()
    scores: dict[CharId, Score] = {}
    """The veiled sides' arithmetic."""
    candour: int = 100
    """A d100. An answer is false if this is at or under its outcome's chance."""

    def attempt(self, number: int) -> Attempt:
        """Past the plan's end, nothing is fixed."""
        return self.attempts[number - 1] if number <= len(self.attempts) else Attempt()


_UNSEEN = Workings()


def workings_of(scene: Contest, seen: Seen) -> Workings:
    """Blank for a viewer without the screen."""
    workings = seen.screen.secrets.backstage[scene.id] if seen.screen else _UNSEEN
    assert isinstance(workings, Workings)
    return workings


def pcs_among(characters: tuple[CharId, ...], seen: Seen) -> list[CharId]:
    return [each for each in characters if seen.character(each).kind != "npc"]


def with_modifier(modifiers: tuple[Modifier, ...], new: Modifier) -> tuple[Modifier, ...]:
    """A modifier replaces its namesake, and at 0 removes it."""
    key = (new.to, new.name.casefold(), new.card)
    others = tuple(each for each in modifiers if (each.to, each.name.casefold(), each.card) != key)
    return (*others, new) if new.amount else others


def amount_named(modifiers: tuple[Modifier, ...], to: CharId, name: str) -> int:
    return sum(each.amount for each in modifiers if (each.to, each.name.casefold()) == (to, name.casefold()))
