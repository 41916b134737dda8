"""Debts: making one, calling it in, and paying or breaking it. A card holds the terms."""

from collections.abc import Iterator

from msgspec.structs import replace

from rejoinder_events.base.ids import PARTY, TextId, Who
from rejoinder_events.base.limits import check_room
from rejoinder_events.base.refusals import Refused
from rejoinder_events.base.text import checked_line
from rejoinder_events.engine.commands import Command, SeatCommand
from rejoinder_events.engine.referee import Referee, decides
from rejoinder_events.memory.attitudes import scene_title, suggest_attitude
from rejoinder_events.memory.suggestions import suggest, withdraw_suggestions
from rejoinder_events.model.dealings import Debt, DebtState, PreparedDebt
from rejoinder_events.model.events import PlayEvent, PrepEvent
from rejoinder_events.model.lines import Line, Names
from rejoinder_events.model.state import Card, Play, Prep, Standing, VisibleState
from rejoinder_events.model.viewers import Viewer
from rejoinder_events.table.cards import CardKept, CardSourced, holders_of, show_card
from rejoinder_events.table.cast import introduce, is_plain_id
from rejoinder_events.table.safety import refuse_if_paused

MOST_DEBTS = 500
"""How many may be open before the GM can add no more, and how many may be prepared."""
BANDS_FOR: dict[DebtState, int] = {"paid": 1, "broken": -2}
"""How far settling a debt moves its creditor's attitude, if the GM agrees."""


class MakeDebt(Command, tag="make_debt"):
    debtor: Who
    creditor: Who
    terms: str


class NameDebtSides(Command, tag="name_debt_sides"):
    """Say who owes whom."""

    debt: TextId
    debtor: Who
    creditor: Who


class SettleDebt(Command, tag="settle_debt"):
    debt: TextId
    state: DebtState


class CallInDebt(SeatCommand, tag="call_in_debt"):
    """The creditor demands what is owed, in a scene of any kind or between scenes."""

    debt: TextId


class PrepareDebt(Command, tag="prepare_debt"):
    """Prepare a debt, or edit or retire the one with this id."""

    debt: PreparedDebt


class BringOutDebt(Command, tag="bring_out_debt"):
    """Put a prepared debt on the table."""

    id: str


class DebtOwed(PlayEvent, tag="debt_owed"):
    renews_prompts = False

    card: TextId
    debt: Debt

    def apply(self, play: Play) -> Play:
        return replace(play, debts=play.debts | {self.card: self.debt})

    def tell(self, name: Names) -> str:
        return f"{who_owes(self.debt, name)}."


class DebtSettled(PlayEvent, tag="debt_settled"):
    renews_prompts = False

    card: TextId
    debt: Debt

    def apply(self, play: Play) -> Play:
        return replace(play, debts=play.debts | {self.card: self.debt})

    def tell(self, name: Names) -> Line:
        return Line(_settled(self.debt, name), "story")


class DebtCalledIn(PlayEvent, tag="debt_called_in"):
    renews_prompts = False

    card: TextId
    debt: Debt

    def apply(self, play: Play) -> Play:
        """Calling in an open debt in a private scene leaves no mark on it."""
        called = {self.card: replace(self.debt, called=True)} if self.card in play.debts else {}
        return replace(play, debts=play.debts | called)

    def tell(self, name: Names) -> Line:
        return Line(_called_in(self.debt, name), "story")


class DebtPrepared(PrepEvent, tag="debt_prepared"):
    debt: PreparedDebt

    def apply(self, prep: Prep) -> Prep:
        return replace(prep, debts=prep.debts | {self.debt.id: self.debt})


def debts_in(play: Play) -> Iterator[tuple[Card, Debt]]:
    """Oldest first. A debt whose sides were never named is open, with both of them empty."""
    return ((card, play.debts.get(id, Debt())) for id, card in play.cards.items() if card.kind == "debt")


def who_owes(debt: Debt | PreparedDebt, name: Names) -> str:
    """Such as “Ira owes the party”."""
    return f"{_side(debt.debtor, name, 'The')} owes {_side(debt.creditor, name)}"


def debt_heading(card: Card, debt: Debt, name: Names) -> str:
    about = who_owes(debt, name) if debt.debtor else card.subject and name(card.subject)
    state = "Called in" if debt.called else "Debt" if debt.state == "open" else debt.state.title()
    return " · ".join(filter(None, (state, about)))


def debts_to_come(visible: VisibleState) -> dict[str, PreparedDebt]:
    """The prepared debts that are not on the table."""
    assert visible.screen
    out = {visible.screen.secrets.sources.get(card.id) for card, _ in debts_in(visible.public.play)}
    return {id: each for id, each in visible.screen.prep.debts.items() if not (each.retired or id in out)}


def may_call_in(viewer: Viewer, debt: Debt, standing: Standing) -> bool:
    if viewer.role != "player":
        return viewer.role == "gm" and bool(debt.creditor)
    creditor = standing.cast.get(debt.creditor)
    return debt.creditor in (PARTY, *standing.shared) or bool(creditor and creditor.seat == viewer.seat)


def _side(who: Who, name: Names, article: str = "the") -> str:
    return f"{article} party" if who == PARTY else name(who)


def _settled(debt: Debt, name: Names) -> str:
    if not debt.debtor or debt.state == "open":
        return f"A debt is {'open again' if debt.state == 'open' else debt.state}."
    deed = "pays a debt to" if debt.state == "paid" else "breaks a promise to"
    return f"{_side(debt.debtor, name, 'The')} {deed} {_side(debt.creditor, name)}."


def _called_in(debt: Debt, name: Names) -> str:
    return f"{_side(debt.creditor, name, 'The')} calls in a debt from {_side(debt.debtor, name)}."


def _is_npc(who: Who, visible: VisibleState) -> bool:
    return who != PARTY and visible.character(who).kind == "npc"


def make_debt(referee: Referee, debtor: Who, creditor: Who, terms: str = "", card: TextId = "") -> TextId:
    """Its terms are new words, or else a card on the table, so that striking those strikes them here too."""
    sides = [each for each in (debtor, creditor) if each != PARTY]
    subject = next((each for each in sides if _is_npc(each, referee.visible)), sides[0])
    for side in sides:
        introduce(referee, side)
    if card in referee.play.cards:
        referee.emit(CardKept(card, "debt", subject))
    else:
        card = show_card(referee, "debt", terms, subject)
    referee.emit(DebtOwed(card, Debt(debtor, creditor, scene_title=scene_title(referee))))
    return card


def call_in(referee: Referee, card: TextId, debt: Debt) -> None:
    referee.emit(DebtCalledIn(card, debt))
    endings = {"It is paid": SettleDebt(card, "paid"), "It is broken": SettleDebt(card, "broken")}
    suggest(referee, _called_in(debt, referee.visible.name), endings, card=card)


def _turn_to(referee: Referee, card: TextId) -> Debt:
    """Find a debt that the sender can see. What follows is told only to those who can see it."""
    sender, holders = referee.sender, holders_of(referee.table, card)
    if holders and (sender.role != "player" or sender.seat in holders):
        referee.hand, referee.audience = holders[0], holders
    else:
        referee.turn_to("")
    if (found := referee.play.cards.get(card)) and found.kind == "debt":
        return referee.play.debts.get(card, Debt())
    raise Refused("That debt is not on the table.")


def _check_sides(referee: Referee, debtor: Who, creditor: Who) -> None:
    for side in (debtor, creditor):
        if not side:
            raise Refused("A debt needs a debtor and a creditor.")
        if side != PARTY:
            referee.character(side)
    if debtor == creditor:
        raise Refused("A debt is owed to someone else.")


def _make_for_gm(referee: Referee, debt: MakeDebt | PreparedDebt) -> TextId:
    _check_sides(referee, debt.debtor, debt.creditor)
    if len((play := referee.play).debts) >= MOST_DEBTS:
        check_room(sum(each.state == "open" for _, each in debts_in(play)), MOST_DEBTS, "open debts")
    return make_debt(referee, debt.debtor, debt.creditor, _checked_terms(debt.terms))


def _checked_terms(terms: str) -> str:
    if not terms.strip():
        raise Refused("Say what is owed.")
    return checked_line(terms)


@decides
def make(referee: Referee, command: MakeDebt) -> None:
    _make_for_gm(referee, command)


@decides
def name_sides(referee: Referee, command: NameDebtSides) -> None:
    debt = _turn_to(referee, command.debt)
    _check_sides(referee, command.debtor, command.creditor)
    named = replace(debt, debtor=command.debtor, creditor=command.creditor)
    if named != debt:
        for side in (each for each in (named.debtor, named.creditor) if each != PARTY):
            introduce(referee, side)
        referee.emit(DebtOwed(command.debt, replace(named, called=False)))
        withdraw_suggestions(referee, lambda each: each.card == command.debt)


@decides
def settle(referee: Referee, command: SettleDebt) -> None:
    debt = _turn_to(referee, command.debt)
    if debt.state == command.state:
        return
    debt, visible = replace(debt, state=command.state, called=False), referee.visible
    referee.emit(DebtSettled(command.debt, debt))
    withdraw_suggestions(referee, lambda each: each.card == command.debt)
    if debt.debtor and not _is_npc(debt.debtor, visible):
        suggest_attitude(referee, debt.creditor, BANDS_FOR.get(debt.state, 0), _settled(debt, visible.name))


@decides
def call_in_debt(referee: Referee, command: CallInDebt) -> None:
    refuse_if_paused(referee)
    debt = _turn_to(referee, command.debt)
    if debt.state != "open":
        raise Refused(f"That debt is already {debt.state}.", "stale")
    if not debt.creditor:
        raise Refused("The GM has yet to say who owes whom.")
    if not may_call_in(referee.sender, debt, referee.standing):
        raise Refused("Only the one to whom a debt is owed can call it in.", "forbidden")
    call_in(referee, command.debt, debt)


@decides
def prepare(referee: Referee, command: PrepareDebt) -> None:
    prepared, debt = referee.table.screen.prep.debts, command.debt
    _check_sides(referee, debt.debtor, debt.creditor)
    if not debt.retired and (debt.id not in prepared or prepared[debt.id].retired):
        check_room(sum(not each.retired for each in prepared.values()), MOST_DEBTS, "prepared debts")
    id = debt.id if is_plain_id(debt.id) else referee.dice.token()
    referee.emit(DebtPrepared(replace(debt, terms=_checked_terms(debt.terms), id=id)))


@decides
def bring_out(referee: Referee, command: BringOutDebt) -> None:
    debt = debts_to_come(referee.visible).get(command.id)
    if debt is None:
        raise Refused("That debt is not waiting to be brought out.", "stale")
    referee.emit(CardSourced(_make_for_gm(referee, debt), debt.id))
