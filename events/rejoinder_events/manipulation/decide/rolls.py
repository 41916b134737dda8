"""Rolling a d20, and what can be lined up for it (rules 6, 10, 11 and 28)."""

from msgspec.structs import replace

from rejoinder_events.ids import CharId
from rejoinder_events.manipulation.commands import Invoke, PayBlood
from rejoinder_events.manipulation.events import BloodPaid, EdgeGained
from rejoinder_events.manipulation.odds import lean
from rejoinder_events.manipulation.sheets import condition_total, stat
from rejoinder_events.manipulation.state import Manipulation, Roll
from rejoinder_events.referee import Referee, decides
from rejoinder_events.table.rolling import roll


def roll_tactic(referee: Referee, by: CharId, tactic: str, *, with_dominance: bool) -> Roll:
    """Dominance adds to attack and defence, and to no other roll."""
    roller, seen = referee.scene(Manipulation).cast[by], referee.seen
    bonus = stat(seen.sheet(by), roller.side, tactic)
    dominance = roller.dominance if with_dominance else 0
    conditions = condition_total(seen, by, roller)
    leaning = lean(roller.edge)
    throw = roll(referee, 20, 2 if leaning else 1)
    die = min(throw.faces) if leaning < 0 else max(throw.faces)
    total = die + bonus + dominance + conditions + roller.edge.blood
    return Roll(by, tactic, die, total, throw, bonus, dominance, conditions, roller.edge.blood)


@decides
def invoke(referee: Referee, command: Invoke) -> None:
    edge = referee.scene(Manipulation).cast[command.by].edge
    edge = replace(edge, disadvantage=True) if command.against else replace(edge, advantage=True)
    referee.emit(EdgeGained(command.by, edge, command.compulsion, command.against))


@decides
def pay_blood(referee: Referee, command: PayBlood) -> None:
    edge = referee.scene(Manipulation).cast[command.by].edge
    referee.emit(BloodPaid(command.by, command.amount))
    referee.emit(EdgeGained(command.by, replace(edge, blood=edge.blood + command.amount)))
