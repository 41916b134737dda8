"""An NPC's lie or patter would fail by being named, so the table is told that it is Persuasion."""

from collections.abc import Iterator

from rejoinder_events.contest.rules import Skill
from rejoinder_events.contest.skills import RESIST, Skills, counters_to, mastery
from rejoinder_events.contest.state import Contest, Modifier, workings_of
from rejoinder_events.ids import CharId
from rejoinder_events.state import Seen

LIE: Skill = "Skilled Liar"
GUISE: Skill = "Persuasion"

_TRICKS: tuple[Skill, ...] = (LIE, "Fast Talking")


def is_disguised(scene: Contest, side: CharId, skill: str) -> bool:
    return skill in _TRICKS and side in scene.veiled and not scene.covert


def trick_of(scene: Contest, seen: Seen, side: CharId) -> Skill | None:
    """The trick behind a side's Persuasion, for a viewer who has the screen."""
    skill = workings_of(scene, seen).skills.get(side)
    return next((each for each in _TRICKS if each == skill and is_disguised(scene, side, each)), None)


def true_attack(scene: Contest, seen: Seen) -> Skill:
    return trick_of(scene, seen, scene.aggressor) or scene.attack


def planned_skill(scene: Contest, seen: Seen) -> Skill | None:
    """What is planned for an NPC is kept behind the screen."""
    return scene.planned or workings_of(scene, seen).attempt(scene.number).skill


def unoffered_counters(scene: Contest, seen: Seen, skills: Skills) -> Iterator[Modifier]:
    """A PC cannot be offered a trick's own counter. Whatever it would have gained comes off the NPC."""
    attack, defender = skills[scene.aggressor], scene.defender
    if scene.mutual or defender in scene.veiled or not is_disguised(scene, scene.aggressor, attack):
        return
    sheet = seen.sheet(defender)
    for counter in counters_to(attack):
        edge = mastery(sheet, counter) - mastery(sheet, skills[defender])
        if counter != RESIST and edge > 0:
            yield Modifier(scene.aggressor, f"{seen.name(defender)}'s {counter}", -edge)
