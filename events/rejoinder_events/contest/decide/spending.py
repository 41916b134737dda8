"""Mulligans and points (rule 12). Covert spending is counted in the hand, where nobody else sees it."""

from rejoinder_events.contest import events as e
from rejoinder_events.contest.commands import LetStand, RestoreResources, Spend
from rejoinder_events.contest.decide.rolls import cast_die, tally_again
from rejoinder_events.contest.resources import resource_keys
from rejoinder_events.contest.state import Contest, Modifier, amount_named
from rejoinder_events.events import InHand
from rejoinder_events.ids import CharId, SeatId
from rejoinder_events.referee import Referee, decides
from rejoinder_events.table.marks import marks_in


@decides
def spend(referee: Referee, command: Spend) -> None:
    by, resource = referee.who, command.resource
    sheet = referee.seen.sheet(by)
    key = resource_keys(sheet)[resource]
    if sum(spent.get(key, 0) for spent in _spending(referee, by).values()) >= sheet.resources[key]:
        # It went in a hand that this seat does not hold. A refusal would betray that, so the GM decides.
        referee.emit(e.Overdrawn(by, resource))
    referee.emit(e.ResourceSpent(by, resource, key, command.against))
    if resource in ("mulligan", "reverse mulligan"):
        roller = command.against or by
        tally_again(referee, {roller: cast_die(referee, roller)})
    else:
        _add_point(referee, by, f"{resource.capitalize()} spent")


def _add_point(referee: Referee, by: CharId, name: str) -> None:
    scene = referee.scene(Contest)
    amount = amount_named(scene.modifiers, by, name) + scene.rules.point
    referee.emit(e.PointsAdded(Modifier(by, name, amount, once=True)))
    tally_again(referee)


def _spending(referee: Referee, character: CharId) -> dict[SeatId, dict[str, int]]:
    """What a character has spent in each hand, and under the empty seat in public."""
    table = referee.table
    plays = {"": table.public.play} | {seat: hand.play for seat, hand in table.hands.items()}
    return {seat: spent for seat, play in plays.items() if (spent := marks_in(play, character).spent)}


@decides
def let_stand(referee: Referee, command: LetStand) -> None:
    referee.emit(e.TallyAccepted(referee.who))


@decides
def restore_resources(referee: Referee, command: RestoreResources) -> None:
    character = referee.character(command.character).id
    restored = e.ResourcesRestored(character)
    for seat in _spending(referee, character):
        referee.emit(InHand((seat,), restored) if seat else restored)
