"""The eleven skills, what counters each, and what a sheet says of them (rules 4, 12 and 15)."""

from typing import Literal, TypeAlias

from rejoinder_events.characters import Sheet
from rejoinder_events.contest.rules import ContestRules, Simple, Skill
from rejoinder_events.ids import CharId
from rejoinder_events.limits import fold_case
from rejoinder_events.state import Seen

Resource: TypeAlias = Literal["mulligan", "reverse mulligan", "bonus", "Honor", "Luck", "Chivalry"]

RESIST = "Resist Persuasion"

PURPOSES: dict[Skill, str] = {
    "Diplomacy": "a lasting agreement",
    "Distraction": "a moment's attention",
    "Fast Talking": "cover for what you are doing",
    "Interrogation": "answers without pain",
    "Intimidation": "make them back down",
    "Oration": "sway a crowd",
    "Persuasion": "a favour now",
    "Salesmanship": "a better deal",
    "Seduction": "win one person over",
    "Skilled Liar": "belief in a falsehood",
    "Torture": "answers through pain",
}

_ALSO_COUNTERED_BY: dict[str, tuple[str, ...]] = {
    "Diplomacy": ("Diplomacy",),
    "Fast Talking": ("Scrutiny",),
    "Interrogation": ("Skilled Liar",),
    "Intimidation": ("Intimidation",),
    "Oration": ("Oration",),
    "Salesmanship": ("Salesmanship", "Appraisal"),
    "Seduction": ("Acting",),
    "Skilled Liar": ("Observation",),
    "Torture": ("Skilled Liar",),
}

FRIGHTENING = frozenset({"Intimidation", "Interrogation", "Torture"})

SIMPLE_DIFFICULTY: dict[Simple, int] = {
    "trivial": -90,
    "easy": -80,
    "average": -40,
    "difficult": 0,
    "very difficult": 10,
}

_SPELLINGS: dict[str, Resource] = {
    "mulligan": "mulligan",
    "reversemulligan": "reverse mulligan",
    "bonus": "bonus",
    "bonuses": "bonus",
    "honor": "Honor",
    "honour": "Honor",
    "luck": "Luck",
    "chivalry": "Chivalry",
}


def mastery(sheet: Sheet, skill: str) -> int:
    """A skill that the sheet lacks is rolled at 0."""
    wanted = fold_case(skill)
    return next((value for name, value in sheet.skills.items() if fold_case(name) == wanted), 0)


def is_switched_off(skill: str, seen: Seen) -> bool:
    """A safety switch holds at once, so this reads the table's rules and not the scene's copy."""
    return fold_case(skill) in map(fold_case, seen.rules(ContestRules).switched_off)


def usable_skills(seen: Seen) -> list[Skill]:
    return [skill for skill in PURPOSES if not is_switched_off(skill, seen)]


def counters_to(skill: str) -> tuple[str, ...]:
    return (RESIST, *_ALSO_COUNTERED_BY.get(skill, ()))


def resource_keys(sheet: Sheet) -> dict[Resource, str]:
    """The name under which the sheet counts each resource, such as `Luck points` or `reverse_mulligans`."""
    keys: dict[Resource, str] = {}
    for key in sheet.resources:
        word = "".join(filter(str.isalpha, fold_case(key)))
        if resource := _SPELLINGS.get(word) or _SPELLINGS.get(word.removesuffix("s").removesuffix("point")):
            keys.setdefault(resource, key)
    return keys


def resources_left(seen: Seen, character: CharId) -> dict[Resource, int]:
    """What is left as far as this viewer knows: covert spending is counted in the hand where it happened."""
    sheet, covert = seen.sheet(character), seen.hand.play.marks.get(character)
    tallies = (seen.marks(character).spent, covert.spent if covert else {})
    return {
        resource: sheet.resources[key] - sum(spent.get(key, 0) for spent in tallies)
        for resource, key in resource_keys(sheet).items()
    }


def best_counter(seen: Seen, defender: CharId, skill: str) -> str:
    usable = [each for each in counters_to(skill) if not is_switched_off(each, seen)]
    return max(usable, key=lambda each: mastery(seen.sheet(defender), each))
