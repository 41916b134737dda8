"""What a discovery can reveal of an NPC: the easiest skill, a trigger, a desire or a secret tie."""

from collections.abc import Iterator
from typing import NamedTuple

from rejoinder_events import procedure as p
from rejoinder_events.base.text import caseless
from rejoinder_events.influence.state import Influence, InfluenceSecrets
from rejoinder_events.memory.ties import secret_ties, tie_clue
from rejoinder_events.model.state import CardKind
from rejoinder_events.table.cards import cards_about, revealed

_EASIEST = "Best swayed with: "
_NEXT_EASIEST = "Also swayed with: "


class Fact(NamedTuple):
    id: str
    text: str
    """As its card reads."""
    kind: CardKind = "trigger"


def hidden_facts(scene: Influence, npc: p.CharId, visible: p.VisibleState) -> list[Fact]:
    """One of each kind comes before a second of any, counting those that are already out. Ties come last."""
    assert visible.screen
    known = {
        source for card, source in visible.screen.secrets.sources.items() if card in visible.public.play.cards
    }
    triggers = [each for each in visible.dossier(npc).triggers if not each.retired]
    kinds = [
        list(_skills(scene, npc, visible)),
        *(
            [Fact(each.id, revealed(each)) for each in triggers if each.kind == kind]
            for kind in ("+", "-", "desire")
        ),
    ]
    placed = [(place, fact) for facts in kinds for place, fact in enumerate(facts) if fact.id not in known]
    # Skills come out in order, so only the next is on offer.
    later = [fact for fact in kinds[0] if fact.id not in known][1:]
    facts = [fact for _, fact in sorted(placed, key=lambda each: each[0]) if fact not in later]
    ties = [tie for tie in secret_ties(visible, npc) if tie.id not in known]
    return facts + [Fact(tie.id, tie_clue(tie, visible), "clue") for tie in ties]


def _skills(scene: Influence, npc: p.CharId, visible: p.VisibleState) -> Iterator[Fact]:
    listed = visible.backstage(scene, InfluenceSecrets).difficulties.listed(npc, "influence")
    for skill in sorted(listed, key=listed.__getitem__) if scene.system.difficulties else ():
        heading = _EASIEST if listed[skill] == min(listed.values()) else _NEXT_EASIEST
        yield Fact(f"{npc}:{caseless(skill)}", heading + skill)


def discovered_skills(npc: p.CharId, visible: p.VisibleState) -> list[str]:
    """Read from the cards, so that they last from scene to scene and go when a card is struck."""
    return [
        card.text.removeprefix(heading)
        for heading in (_EASIEST, _NEXT_EASIEST)
        for card in cards_about(visible.public.play.cards, frozenset([npc]))
        if card.kind == "trigger" and card.text.startswith(heading)
    ]
