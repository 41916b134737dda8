"""Clues and debts as leverage, in any procedure.

A prompt lists only the few that concern the target. One more choice stands for all the rest, which clients
search among the cards that they already hold. So a prompt costs the same however many clues there are.
"""

from collections.abc import Callable, Collection, Iterable, Iterator, Reversible
from itertools import chain, islice
from typing import TypeVar

from msgspec.structs import asdict, replace

from rejoinder_events.base.ids import PARTY, CharId, TextId, Who
from rejoinder_events.base.text import has_words
from rejoinder_events.engine.commands import Command
from rejoinder_events.engine.prompts import CardSearch, Choice
from rejoinder_events.engine.referee import Referee
from rejoinder_events.memory.debts import call_in, who_owes
from rejoinder_events.model.state import Card, Play, VisibleState
from rejoinder_events.table.cards import cards_about

SomeChoice = TypeVar("SomeChoice", bound=Choice)

MOST_CLUES = 4
MOST_DEBTS = 3
"""How many of each a prompt lists."""


def leverage_choices(
    visible: VisibleState,
    who: Who,
    targets: Collection[CharId],
    play: Callable[[TextId], Command],
    *,
    spent: Collection[TextId] = (),
    group: str = "Leverage",
    minor: bool = False,
) -> Iterator[Choice]:
    """What `who` can bring to bear: debts owed to them and, unless they are an NPC, the party's clues.

    `play` makes the move for a card, whose id must be one of its fields. Its rule calls `use_leverage`.
    With no `group`, each card is headed by its subject.
    """
    table = visible.public.play
    if not table.cards:
        return
    is_party = who == PARTY or visible.character(who).kind != "npc"
    creditors = (*visible.party, PARTY) if who == PARTY else (who, PARTY) if is_party else (who,)
    debts = [
        table.cards[id]
        for id, debt in reversed(table.debts.items())
        if debt.state == "open" and debt.creditor in creditors and id in table.cards and id not in spent
    ]
    debtors = targets if is_party else (*targets, PARTY)
    listed = [card for card in debts if table.debts[card.id].debtor in debtors][:MOST_DEBTS]
    if is_party:
        listed += _unspent(_newest_clues(cards_about(table.cards, frozenset(targets))), spent, MOST_CLUES)
    for card in listed:
        heading = group or (card.subject and visible.name(card.subject))
        yield Choice(card_label(card, visible), play(card.id), heading, minor)
    taken = {*spent, *(card.id for card in listed)}
    clues = _newest_clues(table.cards.values() if is_party else ())
    for card in _unspent(chain(clues, debts), taken, 1):
        command = play(card.id)
        field = next(name for name, value in asdict(command).items() if value == card.id)
        search = CardSearch(field, creditors, is_party, tuple(spent))
        yield Choice(card_label(card, visible), command, group, minor, search=search)


def use_leverage(referee: Referee, card: TextId) -> bool:
    """Returns whether it is a debt. If so it is called in, and the GM is offered the ways it can end."""
    if debt := referee.table.public.play.debts.get(card) or referee.play.debts.get(card):
        call_in(referee, card, debt)
    return debt is not None


def card_label(card: Card, visible: VisibleState) -> str:
    debt = visible.public.play.debts.get(card.id)
    return f"{who_owes(debt, visible.name)}: {card.text}" if debt else card.text


def with_card(choice: SomeChoice, card: TextId, visible: VisibleState) -> SomeChoice | None:
    """A choice that has a search, made with another card. None if it cannot be made with that one."""
    search, table = choice.search, visible.public.play
    if not search or card not in table.cards or not _admits(search, table.cards[card], table):
        return None
    command = replace(choice.command, **{search.field: card})
    return replace(choice, label=card_label(table.cards[card], visible), command=command, search=None)


def found_by_search(choice: Choice, command: Command, visible: VisibleState) -> Choice | None:
    """The choice as this move makes it, if its search allows that."""
    if choice.search and type(command) is type(choice.command):
        found = with_card(choice, getattr(command, choice.search.field), visible)
        return found if found and found.command == command else None
    return None


def search_cards(choice: SomeChoice, words: str, visible: VisibleState) -> Iterator[SomeChoice]:
    """Newest first, the choice as made with each card whose text or subject has all these words."""
    for card in reversed(visible.public.play.cards.values()):
        found, subject = with_card(choice, card.id, visible), card.subject and visible.name(card.subject)
        if found and has_words(f"{found.label} {subject}", words):
            yield found


def _admits(search: CardSearch, card: Card, table: Play) -> bool:
    debt = table.debts.get(card.id)
    is_owed = debt is not None and debt.state == "open" and debt.creditor in search.creditors
    return card.id not in search.spent and (is_owed or (search.clues and card.kind == "clue"))


def _newest_clues(cards: Reversible[Card]) -> Iterator[Card]:
    return (card for card in reversed(cards) if card.kind == "clue")


def _unspent(cards: Iterable[Card], spent: Collection[TextId], most: int) -> Iterator[Card]:
    return islice((card for card in cards if card.id not in spent), most)
