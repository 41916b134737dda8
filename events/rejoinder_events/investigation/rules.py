"""What the GM settles before an investigation: its options, its house values and its plan."""

from typing import Annotated, Literal

from rejoinder_events.characters import Cairn
from rejoinder_events.ids import CharId
from rejoinder_events.scenes import Plan, Rules, bounds, house, option

MOST_DAYS = 60
MOST_THUGS = 20

HOUSE_THUG = Cairn(hp=4, strength=11, dex=12, wil=9, weapon=6)
HOUSE_INVESTIGATOR = Cairn()


class InvestigationRules(Rules, tag="investigation"):
    repeats: Annotated[
        Literal["any_earlier_day", "day_before"], option("A visit is a repeat of one made on")
    ] = "any_earlier_day"
    repeat_cost: Annotated[Literal["each_member", "each_team"], option("A repeat costs 1 Suspicion for")] = (
        "each_member"
    )
    suspicion: Annotated[Literal["per_target", "shared"], option("The Suspicion track is")] = "per_target"
    thugs: Annotated[int, house("Thugs in a Chase", ge=3, le=MOST_THUGS)] = 3
    thug: Annotated[Cairn, house("A thug's stats")] = HOUSE_THUG
    investigator: Annotated[Cairn, house("Stats of an investigator who has none")] = HOUSE_INVESTIGATOR


class InvestigationPlan(Plan, tag="investigation", kw_only=True):
    cast_fields = ("targets", "investigators", "main", "council")

    days: Annotated[int, bounds(1, MOST_DAYS)] = 7
    targets: tuple[CharId, ...] = ()
    investigators: tuple[CharId, ...] = ()
    """With nobody named, every PC and ally takes part."""
    main: CharId = ""
    """The main character, whose team resolves last."""
    council: tuple[CharId, ...] = ()
    """Who sits at the meeting. With nobody named, the targets do."""
    secret: tuple[str, ...] = ()
    """A chain of discoveries that belongs to nobody, and can be found through any target."""
    crises: tuple[str, ...] = ()
    """What happens at 10 Suspicion, in the order of `targets`."""
