"""What the GM settles before a contest: its options, its house values and its plan."""

from typing import Annotated, Literal, TypeAlias

from msgspec import Meta

from rejoinder_events.characters import Part
from rejoinder_events.ids import CharId
from rejoinder_events.limits import LINE_LENGTH
from rejoinder_events.scenes import Plan, Rules, house, option

Skill: TypeAlias = Literal[
    "Diplomacy",
    "Distraction",
    "Fast Talking",
    "Interrogation",
    "Intimidation",
    "Oration",
    "Persuasion",
    "Salesmanship",
    "Seduction",
    "Skilled Liar",
    "Torture",
]
Band: TypeAlias = Literal["overwhelming", "clear", "narrow", "rebuffed", "routed"]
Simple: TypeAlias = Literal["trivial", "easy", "average", "difficult", "very difficult"]
Amount: TypeAlias = Annotated[int, Meta(ge=-1000, le=1000)]


class Outcome(Part):
    """One cell of the table of results. Its text may name `{aggressor}` and `{defender}`."""

    skill: Skill
    band: Band
    text: Annotated[str, Meta(min_length=1, max_length=LINE_LENGTH)]
    reaction: Annotated[int, Meta(ge=-4, le=4)] = 0
    """Bands by which the defender's reaction improves."""
    seconds: Annotated[int, Meta(ge=0)] = 0
    """How long the defender is distracted."""
    price: Amount = 0
    """Percent by which a price moves in the aggressor's favour."""
    morale: bool = False
    """Whether the defender must check morale."""
    false_answer: Annotated[int, Meta(ge=0, le=100)] = 0
    """The chance in a hundred that the answer is false, which only the GM is told."""


class ContestRules(Rules, tag="contest"):
    penetrating: Annotated[bool, option("A 100 penetrates: add d20 − 1, and again on a 20")] = False
    switched_off: Annotated[tuple[Skill, ...], option("Skills that this table does not use")] = ()
    covert_between_pcs: Annotated[bool, option("The players agree to covert tests between PCs")] = True
    hostile: Annotated[int, house("Defender's bonus at a reaction of −8 or less", ge=0, le=100)] = 20
    devoted: Annotated[int, house("Aggressor's bonus at a reaction of +8 or more", ge=0, le=100)] = 10
    presets: Annotated[
        tuple[Annotated[int, Meta(ge=1, le=100)], ...], house("Steps of difficulty", max_length=6)
    ] = (10, 20, 40)
    evidence: Annotated[int, house("Penalty for lying against evidence", ge=0, le=100)] = 20
    haste: Annotated[int, house("Bonus for lying to someone in haste", ge=0, le=100)] = 10
    clear_from: Annotated[int, house("Least margin of a clear success", ge=1, le=51)] = 26
    last_winner: Annotated[int, house("Bonus to the last winner in a new test", ge=0, le=100)] = 10
    after_clear: Annotated[int, house("Bonus to a plan's next test after a clear success", ge=0, le=100)] = 10
    after_overwhelming: Annotated[
        int, house("Bonus to a plan's next test after an overwhelming success", ge=0, le=100)
    ] = 20
    point: Annotated[int, house("Worth of a bonus, Honor, Luck or Chivalry point", ge=1, le=100)] = 5
    declining_costs: Annotated[int, house("Honor that declining may cost", ge=1, le=100)] = 1
    outcomes: Annotated[tuple[Outcome, ...], house("Outcomes that replace the built-in ones")] = ()


class Attempt(Part):
    """One test of a plan."""

    skill: Skill | None = None
    """Left out, the aggressor picks."""
    difficulty: int = 0
    """Taken off the aggressor's total, so a negative number makes the test easier."""
    simple: Simple | None = None
    """Set for a small matter, which takes one unopposed roll."""


class ContestPlan(Plan, tag="contest", kw_only=True):
    cast_fields = ("aggressor", "defender", "crowd")

    aggressor: CharId
    defender: CharId = ""
    """Only a simple roll, or a speech to a crowd, can do without one."""
    crowd: tuple[CharId, ...] = ()
    """Further listeners. Only Oration reaches more than one."""
    skill: Skill | None = None
    difficulty: int = 0
    simple: Simple | None = None
    then: tuple[Attempt, ...] = ()
    """The tests that follow the first, each only if the one before succeeds."""
    reaction: int | None = None
    """Offered to the GM for an NPC defender who has no reaction to the aggressor yet."""
    reaction_modifier: int = 0
    """Added to d10 − d10 when the GM rolls a reaction."""
    covert: bool = False
    mutual: bool = False
    heroic: bool = False
    """A key heroic roll, on which Chivalry points may be spent."""
    duration: str = ""
    """How long a pass takes in game time."""

    @property
    def defenders(self) -> tuple[CharId, ...]:
        return tuple(dict.fromkeys(filter(None, (self.defender, *self.crowd))))

    @property
    def attempts(self) -> tuple[Attempt, ...]:
        return (Attempt(self.skill, self.difficulty, self.simple), *self.then)
