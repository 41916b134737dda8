"""A session in words: outcome first, then each scene, then what is left standing. Nothing is invented."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Any

from rejoinder_events.characters import Fate
from rejoinder_events.dice import Throw
from rejoinder_events.events import Event
from rejoinder_events.ids import CharId
from rejoinder_events.narrate import listed, narrate
from rejoinder_events.parts import parts_of
from rejoinder_events.recap.story import Chapter, Paragraph, TurningPoint
from rejoinder_events.recap.tales import Tale, at_most, quoted, sentence, teller_of
from rejoinder_events.state import Seen
from rejoinder_events.table.marks import FateMet, GriefGained, MarksSet

MOST_TOLD_IN_FULL = 4
"""In a session of more scenes, the lesser ones get a line each."""


class Evening:
    """What a session did to the characters, in a scene or between two."""

    def __init__(self) -> None:
        self.fates: dict[CharId, Fate] = {}
        self.grief: Counter[CharId] = Counter()
        self.hidden_rolls: list[str] = []
        self.turning_points: list[TurningPoint] = []

    def note(self, moment: int, event: Event, seen: Seen) -> None:
        match event:
            case FateMet(character, fate):
                self._meet(moment, character, fate, seen)
            case MarksSet(character, marks, changed) if "fate" in changed:
                self._meet(moment, character, marks.fate, seen)
            case GriefGained(character, amount):
                self.grief[character] += amount
                self.turning_points.append(
                    TurningPoint(moment, "grief", f"{seen.name(character)}'s Grief", 6)
                )
            case _ if event.layer == "screen" and any(parts_of(event, Throw)):
                if line := narrate(event, seen.name):
                    self.hidden_rolls.append(sentence(line.text))

    def _meet(self, moment: int, character: CharId, fate: Fate, seen: Seen) -> None:
        self.fates[character] = fate
        if fate == "dead":
            self.turning_points.append(TurningPoint(moment, "death", f"{seen.name(character)}'s death", 10))
        elif fate == "captured":
            self.turning_points.append(TurningPoint(moment, "capture", f"{seen.name(character)} taken", 8))


def title_of(tales: Sequence[Tale[Any]]) -> str:
    """A session that the GM did not name takes the name of its main scene."""
    main = _main(tales)
    return main.scene.title if main else ""


def _weight(tale: Tale[Any]) -> int:
    return max((point.weight for point in teller_of(tale).turning_points(tale)), default=0)


def _main(tales: Sequence[Tale[Any]]) -> Tale[Any] | None:
    """Of the open scenes that ended, the weightiest, and of equals the last."""
    public = [tale for tale in reversed(tales) if not tale.covert]
    return max(public, key=lambda tale: (bool(tale.ending), _weight(tale)), default=None)


def open_paragraphs(tales: Sequence[Tale[Any]], evening: Evening, seen: Seen) -> Iterator[Paragraph]:
    """The same for everyone at the table."""
    public, main = [tale for tale in tales if not tale.covert], _main(tales)
    lead = _lead(main, [*_cost(evening, seen)])
    yield Paragraph("", " ".join(lead))
    ranked = sorted(public, key=lambda tale: (tale is main, _weight(tale), len(tale.beats)))
    lesser = {tale.opening.id for tale in ranked[:-MOST_TOLD_IN_FULL]}
    for tale in public:
        told = [each for each in _told(tale) if each not in lead] if tale.opening.id not in lesser else []
        if told:
            yield Paragraph(tale.scene.title, " ".join(told))
    if lines := [f"{tale.scene.title}: {_outcome(tale)}" for tale in public if tale.opening.id in lesser]:
        yield Paragraph("Also", " ".join(at_most(6, [*dict.fromkeys(lines)], "And {} more scenes.")))
    if debts := _debts(seen):
        yield Paragraph("You owe", " ".join(at_most(6, debts, "And {} older debts.")))
    if public:
        yield Paragraph("Standing", " ".join([*_left_standing(public), _grief(evening, seen)]))


def _lead(main: Tale[Any] | None, cost: list[str]) -> list[str]:
    if main is None:
        return ["No scene was played.", *cost]
    outcome = _outcome(main) if main.ending else f"{quoted(main.scene.title)} is not over yet."
    stake = f"The stake {'was' if main.ending else 'is'} {quoted(sentence(main.scene.stake))}"
    return [outcome, *cost, stake] if main.scene.stake else [outcome, *cost]


def _outcome(tale: Tale[Any]) -> str:
    return _last_words(tale) or (tale.ending.summary if tale.ending else "It is not over yet.")


def _last_words(tale: Tale[Any]) -> str:
    """What was written on a card as the scene ended says it best."""
    stories = tale.cards("story")
    closing = [
        beat.event.text_id for beat in tale.beats if tale.ending and beat.action == tale.beats[-1].action
    ]
    return " ".join(sentence(stories[id]) for id in closing if id in stories)


def _told(tale: Tale[Any]) -> list[str]:
    sentences = [*teller_of(tale).sentences(tale)]
    return [*filter(None, [*sentences, _last_words(tale)])] if sentences else [_outcome(tale)]


def _cost(evening: Evening, seen: Seen) -> Iterator[str]:
    def met(fate: Fate, *, ours: bool) -> list[str]:
        fated = [id for id, each in evening.fates.items() if each == fate]
        return [seen.name(id) for id in fated if (seen.character(id).kind != "npc") == ours]

    if lost := met("dead", ours=True):
        yield f"It cost you {listed(lost)}."
    if dead := met("dead", ours=False):
        yield f"{listed(dead)} died."
    if taken := met("captured", ours=True):
        yield f"{listed(taken)} {'is' if len(taken) == 1 else 'are'} in enemy hands."


def _debts(seen: Seen) -> list[str]:
    return [
        f"{seen.name(card.subject)}: {quoted(sentence(card.text))}"
        if card.subject
        else quoted(sentence(card.text))
        for card in seen.public.play.cards.values()
        if card.kind == "debt"
    ]


def _left_standing(tales: Sequence[Tale[Any]]) -> Iterator[str]:
    for tale in {type(tale.opening): tale for tale in tales}.values():
        yield from teller_of(tale).standing(tale)


def _grief(evening: Evening, seen: Seen) -> str:
    gains = [f"{seen.name(id)} gained {amount}" for id, amount in evening.grief.items()]
    return f"{listed(gains)} Grief." if gains else "No Grief gained."


def private_paragraphs(
    tales: Sequence[Tale[Any]], chapters: Sequence[Chapter], evening: Evening
) -> Iterator[Paragraph]:
    """A seat's own covert scenes. For the GM, all of those, and what stayed behind the screen."""
    for tale in tales:
        if tale.covert:
            yield Paragraph(f"In secret: {tale.scene.title}", " ".join(_told(tale)), private=True)
    for chapter in chapters:
        if secrets := tuple(secret.text for secret in chapter.secrets):
            yield Paragraph(f"Behind the screen: {chapter.title}", "", secrets, private=True)
    if rolls := tuple(at_most(20, evening.hidden_rolls, "And {} earlier ones.")):
        yield Paragraph("Hidden rolls", "", rolls, private=True)
