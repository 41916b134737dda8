"""Answering `ReadJournal`: which groups a page has, and how much of each."""

import unicodedata
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from itertools import islice
from typing import NamedTuple

from msgspec.structs import replace

from rejoinder_events.base.ids import CharId
from rejoinder_events.base.refusals import Refused
from rejoinder_events.journal import entries
from rejoinder_events.journal.knowledge import Knowledge
from rejoinder_events.journal.pages import (
    EntryGroup,
    Face,
    JournalEntry,
    JournalPage,
    JournalSection,
    ReadJournal,
)
from rejoinder_events.journal.web import web_of
from rejoinder_events.model.state import Table
from rejoinder_events.model.viewers import Viewer
from rejoinder_events.replay import eyes_for

PAGE = 18
"""The entries that a group starts with when its section is open, and that each `more` adds."""
GLANCE = 6
"""The entries that a group starts with on a page that spans sections or people."""
PEOPLE_WITH_CLUES = 6
MOST_TIES = 50


class Listing(NamedTuple):
    section: JournalSection | None
    """None for one that only a person's page or a search shows."""
    title: str
    entries: Callable[[Knowledge, CharId], Iterator[JournalEntry]]


LISTINGS = {
    "npcs": Listing("people", "Who's who", entries.npcs),
    "party": Listing("people", "The party", entries.party),
    "owed": Listing("debts", "Owed to the party", partial(entries.debts, "owed")),
    "owing": Listing("debts", "Owed by the party", partial(entries.debts, "owing")),
    "others": Listing("debts", "Other debts", partial(entries.debts, "others")),
    "attitudes": Listing(None, "Attitude", entries.attitudes),
    "scenes": Listing("scenes", "Scenes", entries.scenes),
    "clues": Listing("clues", "Clues", entries.clues),
    "ties": Listing("ties", "Ties", entries.ties),
    "factions": Listing("factions", "Factions", entries.factions),
    "clocks": Listing("clocks", "Clocks", entries.clocks),
    "handouts": Listing("handouts", "Handouts", entries.handouts),
    "settled": Listing("debts", "Settled debts", partial(entries.debts, "settled")),
    "to come": Listing("debts", "Debts not yet brought out", entries.prepared_debts),
    "secrets": Listing(None, "Not yet found out", entries.secrets),
    "notes": Listing("notes", "Your notes", entries.notes),
}
"""In the order in which a page shows them."""
_LOOSE_CLUES = Listing("clues", "About nobody in particular", entries.loose_clues)

_EMPTY: dict[JournalSection | None, str] = {
    "people": "Nobody has been met yet.",
    "clues": "No clue has been found yet.",
    "debts": "Nobody owes anything yet.",
    "scenes": "No scene has been played yet.",
    "notes": "Nobody else at the table can read what you write here.",
}


def journal_page(table: Table, asker: Viewer, query: ReadJournal) -> JournalPage:
    viewer = eyes_for(asker, query.viewer, table)
    known = Knowledge(table, viewer, with_notes=viewer == asker)
    page = JournalPage((), _tabs(known, with_notes=viewer == asker and asker.role != "spectator"))
    if query.person:
        if not (character := known.find(query.person)):
            raise Refused("There is no such character.")
        page = replace(page, person=entries.person(known, character))
    words = _plain(query.search).split()
    section = query.section or (None if query.person or words else "people")
    if query.group:
        return replace(page, groups=_groups(known, query, [query.group], PAGE))
    if section == "web":
        web, ties = web_of(known, query)
        drawn = (EntryGroup("ties", "Ties", tuple(ties[:MOST_TIES])),) if ties else ()
        factions = _groups(known, replace(query, skip=0), ["factions"], GLANCE)
        return replace(page, web=web, groups=drawn + factions, empty="No ties are known yet.")
    page = replace(page, empty="Nothing matches." if words else _EMPTY.get(section, "Nothing is known yet."))
    if section == "clues" and not (query.person or words):
        return _with_clues_by_person(page, known, query)
    keys = [key for key, each in LISTINGS.items() if section in (None, each.section)]
    keys = [key for key in keys if not (query.person and LISTINGS[key].section == "people")]
    return replace(page, groups=_groups(known, query, keys, PAGE if section else GLANCE))


def _tabs(known: Knowledge, *, with_notes: bool) -> tuple[tuple[JournalSection, str], ...]:
    """A table that has no ties, clocks or handouts is not offered them."""
    play, prep = known.public.play, known.screen and known.screen.prep
    has_web = play.ties or play.factions or (prep and (prep.factions or any(entries.links(known))))
    has_handouts = (prep and prep.handouts) or any(
        card.kind == "handout" for source in known.sources for card in reversed(source.play.cards.values())
    )
    tabs: list[tuple[JournalSection, str, object]] = [
        ("people", "People", True),
        ("web", "Web", has_web),
        ("clues", "Clues", True),
        ("debts", "Debts", True),
        ("clocks", "Clocks", play.clocks or (prep and prep.clocks)),
        ("handouts", "Handouts", has_handouts),
        ("scenes", "Scenes", True),
        ("notes", "Notes", with_notes),
    ]
    return tuple([(section, title) for section, title, is_offered in tabs if is_offered])


def _groups(known: Knowledge, query: ReadJournal, keys: Iterable[str], most: int) -> tuple[EntryGroup, ...]:
    return tuple([group for key in keys if (group := _group(known, query, key, most)).entries])


def _group(known: Knowledge, query: ReadJournal, key: str, most: int, face: Face | None = None) -> EntryGroup:
    if not (listing := _LOOSE_CLUES if key == "loose" else LISTINGS.get(key)):
        raise Refused("The journal has no such group.")
    found = listing.entries(known, query.person)
    if words := _plain(query.search).split():
        found = (entry for entry in found if _holds(entry, words))
    taken = tuple(islice(found, query.skip, query.skip + most + 1))
    more = replace(query, group=key, skip=query.skip + most) if len(taken) > most else None
    return EntryGroup(
        face.id if face else key, face.name if face else listing.title, taken[:most], face, more
    )


def _with_clues_by_person(page: JournalPage, known: Knowledge, query: ReadJournal) -> JournalPage:
    """Whoever the newest clue is about comes first."""
    end, groups = query.skip + PEOPLE_WITH_CLUES, []
    subjects = list(islice(known.subjects(entries.CLUES), end + 1))
    for subject in subjects[query.skip : end]:
        theirs = replace(query, person=subject, skip=0)
        groups.append(_group(known, theirs, "clues" if subject else "loose", GLANCE, *known.faces(subject)))
    return replace(page, groups=tuple(groups), more=replace(query, skip=end) if subjects[end:] else None)


def _holds(entry: JournalEntry, words: list[str]) -> bool:
    text = _plain(
        " ".join([entry.title, entry.text, entry.aside, *entry.tags, *[each.name for each in entry.people]])
    )
    return all(word in text for word in words)


def _plain(text: str) -> str:
    """In lower case, without accents, and with a phone's curly apostrophe made straight."""
    if text.isascii():
        return text.lower()
    letters = unicodedata.normalize("NFKD", text.casefold().replace("\N{RIGHT SINGLE QUOTATION MARK}", "'"))
    return "".join(each for each in letters if not unicodedata.combining(each))
