"""The tutorial: one person plays both of the caravan's PCs, against a machine GM and with hints."""

from rejoinder_events.bots.handover import HandToBot
from rejoinder_events.campaign import sample, setup_commands
from rejoinder_events.commands import A_GUEST, Request
from rejoinder_events.decide import Decision, decide
from rejoinder_events.dice import Dice
from rejoinder_events.events import Commit
from rejoinder_events.founding import carry_out
from rejoinder_events.frozen import Frozen
from rejoinder_events.hints import ShowHints
from rejoinder_events.ids import GM
from rejoinder_events.queries import HostQuery
from rejoinder_events.state import Table
from rejoinder_events.table.seats import AssignCharacter, Join
from rejoinder_events.table.settings import NameTable


class NewTutorial(HostQuery, tag="new_tutorial"):
    """Answered with a `TutorialSeat`."""


class TutorialSeat(Frozen):
    table: str
    key: str


def found_tutorial(key: str, dice: Dice, at: int) -> tuple[Table, list[Commit]]:
    """The machine starts the scene once the holder of this key has sat down."""
    preparation = [NameTable("Tutorial: The Caravan"), ShowHints(), HandToBot(GM, "dealmaker")]
    table, prepared = carry_out([*setup_commands(sample("caravan"), dice), *preparation], dice, at)
    joined = decide(table, A_GUEST, Request(dice.token(96), Join("Newcomer", key, "")), dice, at)
    assert isinstance(joined, Decision)
    standing = joined.table.public.standing
    (seat,) = standing.seats
    table, seated = carry_out([AssignCharacter(pc, seat) for pc in standing.cast], dice, at, joined.table)
    return table, [*prepared, joined.commit, *seated]
