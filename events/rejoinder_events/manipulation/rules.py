"""What the GM settles before a manipulation: its options, its house values and its plan."""

from typing import Annotated, Literal, TypeAlias

from rejoinder_events.characters import Part
from rejoinder_events.ids import CharId
from rejoinder_events.scenes import Plan, Rules, house, option

Mode: TypeAlias = Literal["tactical", "narrative"]


class Price(Part):
    tokens: int
    """The fewest tokens on the table at which these terms hold."""
    terms: str


HOUSE_PRICES = (
    Price(0, "a hard price for part of the request"),
    Price(1, "a hard price"),
    Price(6, "an easy price"),
    Price(11, "an easy price, with something extra"),
)


class ManipulationRules(Rules, tag="manipulation"):
    take_fewer: Annotated[bool, option("A winner may take fewer tokens")] = False
    tie: Annotated[Literal["die", "total", "nothing"], option("On a tie the attacker removes")] = "die"
    crits: Annotated[Literal["anyone", "winner"], option("A natural 20 gives a condition for")] = "anyone"
    conditions_start: Annotated[
        Literal["same_roll", "next_roll"], option("A winner's condition counts from the")
    ] = "same_roll"
    comeback: Annotated[Literal["one_action", "while_winning"], option("A comeback lasts")] = "one_action"
    keep_defence: Annotated[bool, option("A winning defence may be kept as the first attack")] = True
    npcs_dominate: Annotated[bool, option("An NPC may dominate a PC whose player accepts")] = True
    ends_on: Annotated[Literal["whole_side", "any_withdrawal"], option("The scene ends on")] = "whole_side"
    strict_table: Annotated[bool, option("An empty table ends the scene")] = False
    pay_hp: Annotated[bool, option("OSE and Mörk Borg PCs may pay HP for a bonus")] = False
    rolled_dominance: Annotated[
        bool, option("OSE and Mörk Borg PCs roll for Dominance and can lose it all")
    ] = False
    difficulty: Annotated[int, option("DC to change the narrative", ge=0, le=100)] = 15
    triggers_pay: Annotated[Literal["once", "every_time"], house("In a scene, a + trigger pays")] = "once"
    dominance_rate: Annotated[int, house("Dominance rate (+D)", ge=0, le=100)] = 2
    max_dominance: Annotated[int, house("Max-Dom at no Grief", ge=0, le=100)] = 4
    grief_milestone: Annotated[int, house("Grief for each +1 Max-Dom", ge=1, le=100)] = 3
    prices: Annotated[tuple[Price, ...], house("Terms of a bargain", min_length=1)] = HOUSE_PRICES

    def terms(self, table: int) -> str:
        ranked = sorted(self.prices, key=lambda price: price.tokens)
        return ([price for price in ranked if price.tokens <= table] or ranked[:1])[-1].terms


class ManipulationPlan(Plan, tag="manipulation", kw_only=True):
    cast_fields = ("cast",)

    cast: tuple[CharId, ...] = ()
    """With no PC named, every PC takes part."""
    mode: Mode = "tactical"
    table: int | None = None
    """Free tokens to start with, in place of 2d10."""
