"""Cards: clues, debts, revealed triggers and other words that play puts on the table."""

from collections.abc import Iterable
from contextlib import nullcontext

from msgspec.structs import replace

from rejoinder_events.base.caching import cached_by_identity
from rejoinder_events.base.ids import CharId, SeatId, TextId
from rejoinder_events.base.limits import HELD_CARDS, check_room
from rejoinder_events.base.refusals import Refused
from rejoinder_events.base.text import checked_line
from rejoinder_events.engine.commands import Command
from rejoinder_events.engine.referee import Referee, decides
from rejoinder_events.model.characters import Trigger
from rejoinder_events.model.events import PlayEvent, PrepEvent, SecretsEvent
from rejoinder_events.model.lines import Line, Names
from rejoinder_events.model.scenes import Scene
from rejoinder_events.model.state import EMPTY_HAND, Card, CardKind, Play, Prep, Secrets, Table, VisibleState
from rejoinder_events.table.cast import introduce
from rejoinder_events.table.seats import seated
from rejoinder_events.table.sessions import ensure_session, is_between_sessions


class ShowCard(Command, tag="show_card"):
    kind: CardKind
    text: str
    subject: CharId = ""
    seats: tuple[SeatId, ...] = ()
    """Give it to these seats alone, who may share it later."""


class RevealTrigger(Command, tag="reveal_trigger"):
    character: CharId
    trigger: str


class LinkCard(Command, tag="link_card"):
    """Tie a clue to a trigger in private, or with no trigger untie it."""

    card: TextId
    trigger: str = ""


class DiscardCard(Command, tag="discard_card"):
    """Take a card off the table, as when a debt is paid. The chronicle keeps it."""

    card: TextId


class CardShown(PlayEvent, tag="card_shown"):
    renews_prompts = False

    card: Card

    @property
    def text_id(self) -> TextId:
        return self.card.id

    def apply(self, play: Play) -> Play:
        return replace(play, cards=play.cards | {self.card.id: self.card})

    def tell(self, name: Names) -> Line:
        card = self.card
        about = name(card.subject) if card.subject else card.title
        text = f"{card.text} (A picture.)".lstrip() if card.picture else card.text or card.title
        return Line(text, "card", " · ".join(filter(None, (_HEADINGS[card.kind], about))), card.id)


class CardKept(PlayEvent, tag="card_kept"):
    """A card on the table becomes one that outlasts the scene."""

    renews_prompts = False

    card: TextId
    kind: CardKind
    subject: CharId

    def apply(self, play: Play) -> Play:
        card = play.cards.get(self.card)
        if card is None:  # It has since been struck.
            return play
        return replace(
            play, cards=play.cards | {card.id: replace(card, kind=self.kind, subject=self.subject)}
        )


class CardDiscarded(PlayEvent, tag="card_discarded"):
    renews_prompts = False

    card: TextId
    kind: CardKind

    def apply(self, play: Play) -> Play:
        return without_cards(play, [self.card])

    def tell(self, name: Names) -> str:
        endings = {"debt": "A debt is settled.", "terms": "Those terms are off the table."}
        return endings.get(self.kind, "The GM takes a card off the table.")


class CardSourced(SecretsEvent, tag="card_sourced"):
    card: TextId
    source: str

    def apply(self, secrets: Secrets) -> Secrets:
        return replace(secrets, sources=secrets.sources | {self.card: self.source})


class CardLinked(PrepEvent, tag="card_linked"):
    card: TextId
    trigger: str

    def apply(self, prep: Prep) -> Prep:
        return replace(prep, links=prep.links | {self.card: self.trigger})


def without_cards(play: Play, ids: Iterable[TextId]) -> Play:
    """Copying a thousand cards and deleting a few is several times quicker than picking those to keep."""
    if not (gone := play.cards.keys() & ids):
        return play
    cards = play.cards.copy()
    for id in gone:
        del cards[id]
    return replace(play, cards=cards)


@cached_by_identity
def cards_about(cards: dict[TextId, Card], subjects: frozenset[CharId]) -> tuple[Card, ...]:
    """Oldest first."""
    return tuple([card for card in cards.values() if card.subject in subjects])


def linked_trigger(visible: VisibleState, card: TextId) -> str:
    """The trigger that a clue touches: as the GM has tied it, or else as its discovery was written."""
    assert visible.screen
    prep, source = visible.screen.prep, visible.screen.secrets.sources.get(card)
    steps = (step for dossier in prep.dossiers.values() for chain in dossier.chains for step in chain)
    return prep.links.get(card, next((step.trigger for step in steps if step.id == source), ""))


def show_card(referee: Referee, kind: CardKind, text: str, subject: CharId = "", source: str = "") -> TextId:
    """Put words on the table. Which discovery or trigger they come from stays behind the screen."""
    return lay_card(referee, Card(referee.dice.token(), kind, text, subject), source=source)


def lay_card(referee: Referee, card: Card, source: str = "") -> TextId:
    """Put a card before whoever sees the scene at hand."""
    # An open card begins the next evening. A debt is more often written down just after the last.
    if is_between_sessions(referee.table) and not referee.hand and card.kind != "debt":
        ensure_session(referee)
    scene = referee.play.scene
    is_in_scene = scene and scene.seats == referee.audience
    if card.subject:
        introduce(referee, card.subject)
    referee.emit(
        CardShown(replace(card, scene=scene.id if scene and is_in_scene else "", seats=referee.audience))
    )
    if source:
        referee.emit(CardSourced(card.id, source))
    return card.id


def revealed(trigger: Trigger) -> str:
    """A trigger as its card reads."""
    effect = {"+": "Moved by", "-": "Hardened by", "desire": "Desires"}[trigger.kind]
    return f"{effect}: {trigger.text}"


def give_card(referee: Referee, card: Card, seats: tuple[SeatId, ...]) -> None:
    """Hand a card to chosen seats. With none chosen, lay it before whoever sees the scene at hand."""
    for seat in seats:
        hand = referee.table.hands.get(seated(referee, seat).id, EMPTY_HAND)
        check_room(len(hand.play.cards), HELD_CARDS, "cards in one player's hand")
    with referee.privately(tuple(sorted(set(seats)))) if seats else nullcontext():
        lay_card(referee, card)


def holders_of(table: Table, card: TextId) -> tuple[SeatId, ...]:
    return tuple(sorted(seat for seat, hand in table.hands.items() if card in hand.play.cards))


def withdraw_terms(referee: Referee) -> None:
    """Take the scene's open offers off the table, so that none is mistaken for what was agreed."""
    scene = referee.scene(Scene)
    for card in referee.play.cards.values():
        if card.kind == "terms" and card.scene == scene.id:
            referee.emit(CardDiscarded(card.id, card.kind))


def _in_play(referee: Referee, card: TextId) -> tuple[Card, tuple[SeatId, ...]]:
    """A card and its holders, who are none if it is on the table."""
    table = referee.table
    if found := table.public.play.cards.get(card):
        return found, ()
    if holders := holders_of(table, card):
        return table.hands[holders[0]].play.cards[card], holders
    raise Refused("That card is not on the table.")


@decides
def show(referee: Referee, command: ShowCard) -> None:
    subject = command.subject and referee.character(command.subject).id
    give_card(
        referee, Card(referee.dice.token(), command.kind, checked_line(command.text), subject), command.seats
    )


@decides
def reveal_trigger(referee: Referee, command: RevealTrigger) -> None:
    for trigger in referee.visible.dossier(command.character).triggers:
        if trigger.id == command.trigger:
            show_card(referee, "trigger", revealed(trigger), command.character, trigger.id)
            return
    raise Refused("There is no such trigger.")


@decides
def link_card(referee: Referee, command: LinkCard) -> None:
    card, _ = _in_play(referee, command.card)
    referee.emit(CardLinked(card.id, command.trigger))


@decides
def discard_card(referee: Referee, command: DiscardCard) -> None:
    card, holders = _in_play(referee, command.card)
    with referee.privately(holders):
        referee.emit(CardDiscarded(card.id, card.kind))


_HEADINGS: dict[CardKind, str] = {
    "clue": "Clue",
    "debt": "Debt",
    "trigger": "Revealed",
    "terms": "Terms",
    "story": "",
    "handout": "Handout",
}
