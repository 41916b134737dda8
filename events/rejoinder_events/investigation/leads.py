"""What a team could find next, as only the GM sees it (rules 1 and 10)."""

from rejoinder_events.dice import fingerprint
from rejoinder_events.ids import CharId
from rejoinder_events.investigation.state import Casebook, Investigation, Lead
from rejoinder_events.state import Seen

STOCK = "stock:"
"""Begins the source of a stock lead."""

# When the chains run dry the GM must still be able to reveal something that reads like any other clue.
STOCK_LEADS = (
    "{} met a stranger after dark, and told nobody",
    "{} has lately paid off an old debt in new coin",
    "{} dismissed a trusted servant without giving a reason",
    "{} burns certain letters as soon as they are read",
    "{} has been asking which roads out of town are watched",
    "{} quarrelled bitterly with an old friend last month",
    "{} rents a room across town under another name",
    "{} sends money away every month, always by the same hand",
    "{} has changed every lock in the house",
    "{} was not at home on a night when everyone was told otherwise",
    "{} has quietly sold a family heirloom",
    "{} owes a favour to someone who has just come to town",
    "{} sleeps badly, and keeps a packed bag by the door",
    "{} received a gift, and sent it back unopened",
    "{} pays a child to watch the street",
    "{} has had a will drawn up in a hurry",
)


def secret_chain(texts: tuple[str, ...]) -> tuple[Lead, ...]:
    """Each step is known by its words, so that it stays found when another scene holds it too."""
    return tuple(Lead(text.strip(), fingerprint(text.strip())[:16]) for text in texts if text.strip())


def casebook_of(scene: Investigation, seen: Seen) -> Casebook:
    assert seen.screen
    casebook = seen.screen.secrets.backstage[scene.id]
    assert isinstance(casebook, Casebook)
    return casebook


def _found(seen: Seen, earlier: list[Lead]) -> list[str]:
    assert seen.screen
    return [*seen.screen.secrets.sources.values(), *(lead.source for lead in earlier)]


def next_steps(scene: Investigation, seen: Seen, earlier: list[Lead]) -> list[Lead]:
    """The first unfound step of each of the target's chains, then of the one that belongs to nobody."""
    found = set(_found(seen, earlier))
    own = [[Lead(step.text, step.id) for step in chain] for chain in seen.dossier(scene.visit.target).chains]
    unfound = [
        [lead for lead in chain if lead.source not in found]
        for chain in (*own, casebook_of(scene, seen).secret)
    ]
    return [chain[0] for chain in unfound if chain]


def stock_lead(target: CharId, seen: Seen, earlier: list[Lead]) -> Lead:
    """The least used one, so that none comes twice before all have come."""
    found, name = _found(seen, earlier), seen.name(target)
    leads = [Lead(text.format(name), f"{STOCK}{index}") for index, text in enumerate(STOCK_LEADS)]
    return min(leads, key=lambda lead: found.count(lead.source))


def options(scene: Investigation, seen: Seen, earlier: list[Lead]) -> list[Lead]:
    return [*next_steps(scene, seen, earlier), stock_lead(scene.visit.target, seen, earlier)]


def preview(scene: Investigation, seen: Seen, finds: int) -> list[Lead]:
    """What would be revealed now. A swap lapses once it is no longer the next step of its chain."""
    swaps = casebook_of(scene, seen).swaps
    leads: list[Lead] = []
    for place in range(finds):
        possible, swap = options(scene, seen, leads), swaps.get(str(place))
        if swap and not swap.source:
            leads.append(swap)
        else:
            leads.append(
                next((lead for lead in possible if swap and lead.source == swap.source), possible[0])
            )
    return leads
