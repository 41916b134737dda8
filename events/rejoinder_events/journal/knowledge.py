"""What one viewer knows. It keeps that viewer's layers alone, so a journal made from it cannot leak."""

from collections.abc import Callable, Container, Iterable, Iterator
from functools import cached_property
from heapq import merge
from itertools import chain
from typing import NamedTuple, TypeVar

from rejoinder_events.base.ids import GM, CharId, SceneId, SeatId
from rejoinder_events.base.words import listed
from rejoinder_events.journal.pages import Face, When
from rejoinder_events.model.characters import Character
from rejoinder_events.model.dealings import Debt
from rejoinder_events.model.state import LASTING_CARDS, Card, CardKind, Play, Table, VisibleState
from rejoinder_events.model.timeline import Occasion, PastScene, Timeline
from rejoinder_events.model.viewers import Viewer
from rejoinder_events.table.cards import cards_about

Thing = TypeVar("Thing")

_UNDATED = Occasion()


class Source(NamedTuple):
    """The public layer, which has no seat, or one hand."""

    seat: SeatId
    play: Play
    timeline: Timeline

    def occasion(self, id: str) -> Occasion:
        return self.timeline.learned.get(id, _UNDATED)

    def when(self, occasion: Occasion) -> When:
        return When(
            occasion.session,
            occasion.position,
            self.seat,
            occasion.position + occasion.in_hand if self.seat else 0,
        )


class Knowledge:
    """Its lists are lazy and newest first, so that a page costs the same however long the campaign."""

    def __init__(self, table: Table, viewer: Viewer, *, with_notes: bool = True) -> None:
        is_gm, journals = viewer.role == "gm", table.journals
        self.viewer = viewer
        self.standing = table.public.standing
        self.screen = table.screen if is_gm else None
        self.visible = VisibleState(table.public, screen=self.screen)
        self.public = Source("", table.public.play, journals.public)
        self.hands = [
            Source(seat, hand.play, journals.hands.get(seat, Timeline()))
            for seat, hand in table.hands.items()
            if is_gm or seat == viewer.seat
        ]
        self.sources = [self.public, *self.hands]
        self.notes = journals.notes.get(viewer.seat, {}) if with_notes else {}
        self._undone = table.undo_history.undone

    def find(self, id: CharId) -> Character | None:
        return self.visible.find(id) or next(
            (hand.play.met[id] for hand in self.hands if id in hand.play.met), None
        )

    def faces(self, *ids: CharId) -> tuple[Face, ...]:
        return tuple([Face(each.id, each.name, each.portrait) for each in map(self.find, ids) if each])

    def name(self, id: CharId) -> str:
        found = self.find(id)
        return found.name if found else "Someone"

    def met_in(self, id: CharId) -> Source | None:
        """None for an NPC who is still behind the screen."""
        if id in self.standing.cast:
            return self.public
        return next((source for source in self.sources if id in source.play.met), None)

    def known_to(self, source: Source, holds: Callable[[Source], bool]) -> str:
        """Nothing for what the whole table knows. A player is told only that they hold it in private."""
        if not source.seat:
            return ""
        if not self.screen:
            return "Known to you in private"
        players = [self.visible.name(hand.seat) for hand in self.hands if hand.seat != GM and holds(hand)]
        return f"Known only to {listed(players)}" if players else "Known to no player"

    def stands(self, occasion: Occasion | None) -> bool:
        return occasion is not None and occasion.action not in self._undone

    def cards(self, kinds: Container[CardKind], about: CharId = "") -> Iterator[tuple[Source, Card]]:
        def of(source: Source) -> Iterator[tuple[Occasion, str, tuple[Source, Card]]]:
            cards = (
                cards_about(source.play.cards, frozenset([about])) if about else source.play.cards.values()
            )
            wanted = (card for card in reversed(cards) if card.kind in kinds)
            return ((source.occasion(card.id), card.id, (source, card)) for card in wanted)

        return _newest_first(map(of, self.sources))

    def subjects(self, kinds: Container[CardKind]) -> Iterator[CharId]:
        """Each once, in the order of their newest cards."""
        cards = self.cards(kinds)
        return _newest_first(
            [((source.occasion(card.id), card.subject, card.subject) for source, card in cards)]
        )

    @cached_property
    def debts(self) -> list[tuple[Source, Card, Debt]]:
        return [
            (source, card, source.play.debts.get(card.id, Debt())) for source, card in self.cards({"debt"})
        ]

    def scenes(self) -> Iterator[tuple[Source, SceneId, PastScene]]:
        def of(source: Source) -> Iterator[tuple[Occasion, str, tuple[Source, SceneId, PastScene]]]:
            scenes = reversed(source.timeline.scenes.items())
            return ((past.opened, id, (source, id, past)) for id, past in scenes if self.stands(past.opened))

        return _newest_first(map(of, self.sources))

    def npcs(self) -> Iterator[Character]:
        """Those with whom the viewer last had to do come first, and those whom nobody has met last."""
        streams: list[Iterable[tuple[Occasion, CharId, CharId]]] = [
            (
                (source.occasion(card.id), card.subject, card.subject)
                for source, card in self.cards(LASTING_CARDS)
            ),
            ((past.opened, id, id) for _, _, past in self.scenes() for id in past.cast),
            *(_meetings(source, source.play.met) for source in self.sources),
            _meetings(self.public, self.standing.cast),
        ]
        unmet = (id for id in (self.screen.prep.dossiers if self.screen else ()) if not self.met_in(id))
        for character in map(self.find, chain(_newest_first(streams), unmet)):
            if character and character.kind == "npc" and (not character.retired or self.met_in(character.id)):
                yield character

    def party(self) -> list[Character]:
        return [each for each in self.standing.cast.values() if each.kind != "npc" and not each.retired]

    @cached_property
    def _known_factions(self) -> dict[CharId, str]:
        return {member: id for id, each in self.public.play.factions.items() for member in each.members}

    def faction_of(self, id: CharId) -> str:
        """A faction's id, or nothing."""
        if not self.screen:
            return self._known_factions.get(id, "")
        dossier, factions = self.screen.prep.dossiers.get(id), self.screen.prep.factions
        faction = factions.get(dossier.faction) if dossier else None
        return faction.id if faction and not faction.retired else ""

    def faction_name(self, id: str) -> str:
        return (self.screen.prep.factions if self.screen else self.public.play.factions)[id].name


def _meetings(source: Source, met: dict[CharId, Character]) -> Iterator[tuple[Occasion, CharId, CharId]]:
    return ((source.occasion(id), id, id) for id in reversed(met))


def _newest_first(streams: Iterable[Iterable[tuple[Occasion, str, Thing]]]) -> Iterator[Thing]:
    """Merges streams that are each newest first, and gives each id's thing once."""
    seen = set()
    for _, id, thing in merge(*streams, key=lambda each: (each[0].position, each[0].in_hand), reverse=True):
        if id not in seen:
            seen.add(id)
            yield thing
