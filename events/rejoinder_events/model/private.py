"""A private scene plays out in the hands of its audience, and changes nothing that the table can see."""

from typing import Any

from msgspec.structs import replace

from rejoinder_events.base.caching import cached_by_identity
from rejoinder_events.base.ids import CharId, SeatId, TextId
from rejoinder_events.model.dealings import Debt
from rejoinder_events.model.marks import Marks
from rejoinder_events.model.sections import layout
from rejoinder_events.model.state import Card, Hand, Play, Public, Screen, VisibleState, Withheld


def seen_within(public: Public, own: Play, audience: tuple[SeatId, ...]) -> Public:
    """The table as a private scene's rules see it: with that scene on stage, and what its audience knows.

    What only some of the audience know is left out, so `own` may be the play of any one of their hands.
    """
    table = public.play
    cards, debts = _cards_and_debts(table.cards, table.debts, own.cards, own.debts, audience)
    play = replace(
        table,
        scene=own.scene,
        suspended=own.suspended,
        ending=own.ending,
        met=own.met | table.met,
        marks=marks_within(table, own, audience),
        cards=cards,
        debts=debts,
    )
    return replace(public, play=play)


@cached_by_identity
def _cards_and_debts(
    cards: dict[TextId, Card],
    debts: dict[TextId, Debt],
    own_cards: dict[TextId, Card],
    own_debts: dict[TextId, Debt],
    audience: tuple[SeatId, ...],
) -> tuple[dict[TextId, Card], dict[TextId, Debt]]:
    """The table's, and those of a hand that its whole audience holds."""
    seats = set(audience)
    is_alone = len(seats) == 1  # A card from a covert test does not say who holds it.
    held = {id: card for id, card in own_cards.items() if is_alone or seats.issubset(card.seats)}
    return cards | held, debts | {id: debt for id, debt in own_debts.items() if id in held}


def visible_for(public: Public, hand: Hand, screen: Screen | None = None) -> VisibleState:
    """What the scene in a hand is drawn and prompted from."""
    scene = hand.play.scene
    seen = seen_within(public, hand.play, scene.seats) if scene and scene.seats else public
    return VisibleState(seen, hand, screen)


def holds_first_copy(seat: SeatId, hand: Hand) -> bool:
    """Each hand of an audience holds the scene. This picks one of them, for whoever has them all."""
    scene = hand.play.scene
    return scene is not None and (not scene.seats or scene.seats[0] == seat)


def marks_within(table: Play, own: Play, audience: tuple[SeatId, ...]) -> dict[CharId, Marks]:
    marks = table.marks
    for each in own.withheld.values():
        if set(audience).issubset(each.seats):
            marks = marks | {each.character: with_withheld(marks, each)}
    return marks


def with_withheld(marks: dict[CharId, Marks], withheld: Withheld) -> Marks:
    now = marks.get(withheld.character, layout(Marks).blank)
    return _changed_alike(now, withheld.before, withheld.after)


def withholding(
    held: dict[str, Withheld],
    before: dict[CharId, Marks],
    after: dict[CharId, Marks],
    seats: tuple[SeatId, ...],
) -> dict[str, Withheld]:
    """Add what one event did to the marks. There is one entry for each character and audience."""
    for character, new in after.items():
        if new != (old := before.get(character, layout(Marks).blank)):
            key = "+".join((character, *seats))
            so_far = held.get(key) or Withheld(character, seats, old, old)
            held = held | {key: replace(so_far, after=_changed_alike(so_far.after, old, new))}
    return {key: each for key, each in held.items() if each.before != each.after}


def _changed_alike(now: Marks, before: Marks, after: Marks) -> Marks:
    """Open play may change the same marks meanwhile, so it is the difference that is carried over."""
    marks = layout(Marks)
    changed: Marks = marks.changed(now, _moved(marks.values(now), marks.values(before), marks.values(after)))
    return changed


def _moved(now: Any, before: Any, after: Any) -> Any:
    """Numbers move by as much, lists gain and lose the same entries, and anything else is replaced."""
    if before == after:
        return now
    if type(after) is int:
        return (now or 0) + after - (before or 0)
    if isinstance(after, tuple):
        return (*_less(now or (), _less(before or (), after)), *_less(after, before or ()))
    if isinstance(after, dict):
        now, before = now or {}, before or {}
        moved = {key: _moved(now.get(key), before.get(key), after.get(key)) for key in now | after}
        return {key: value for key, value in moved.items() if value is not None}
    return after


def _less(entries: tuple[Any, ...], taken: tuple[Any, ...]) -> tuple[Any, ...]:
    left = list(entries)
    for each in taken:
        if each in left:
            left.remove(each)
    return tuple(left)
