"""Sharing a card that only some seats hold."""

from msgspec.structs import replace

from rejoinder_events.base.ids import PARTY, SeatId, TextId
from rejoinder_events.base.refusals import Refused
from rejoinder_events.engine.commands import SeatCommand
from rejoinder_events.engine.referee import Referee, decides
from rejoinder_events.memory.debts import DebtOwed
from rejoinder_events.model.events import PlayEvent
from rejoinder_events.model.lines import Line, Names
from rejoinder_events.model.state import Play
from rejoinder_events.table.cards import holders_of, lay_card, without_cards
from rejoinder_events.table.cast import introduce


class ShareCard(SeatCommand, tag="share_card"):
    """Put a card from a hand before the whole table. Any of its holders may, and so may the GM."""

    card: TextId


class CardShared(PlayEvent, tag="card_shared"):
    renews_prompts = False

    by: SeatId

    def tell(self, name: Names) -> Line:
        return Line(f"{name(self.by)} shares a card with the table.", "note")


class CardLeftHand(PlayEvent, tag="card_left_hand"):
    renews_prompts = False

    card: TextId

    def apply(self, play: Play) -> Play:
        debts = {id: debt for id, debt in play.debts.items() if id != self.card}
        return replace(without_cards(play, [self.card]), debts=debts)


@decides
def share_card(referee: Referee, command: ShareCard) -> None:
    holders, sender = holders_of(referee.table, command.card), referee.sender
    if not holders or (sender.role == "player" and sender.seat not in holders):
        raise Refused("You hold no such card. It may have been shared already.", "stale")
    held = referee.table.hands[holders[0]].play
    card = held.cards[command.card]
    with referee.privately(holders):
        referee.emit(CardLeftHand(card.id))
    with referee.privately(()):
        referee.emit(CardShared(sender.seat))
        lay_card(referee, card)
        if debt := held.debts.get(card.id):
            for side in (each for each in (debt.debtor, debt.creditor) if each != PARTY):
                introduce(referee, side)
            referee.emit(DebtOwed(card.id, replace(debt, scene_title="")))  # That title is private too.
