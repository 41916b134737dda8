"""Kits that a character of any class can take, and what a sheet still lacks for one."""

from collections.abc import Iterable, Mapping

from rejoinder_events.limits import fold_case

_RUNECASTER_ABILITIES = {"Dexterity": 11, "Intelligence": 13, "Wisdom": 13}
_RUNECASTER_PROFICIENCIES = ("Read/Write (Runic Alphabet)", "Artistic Ability (Runecarving)", "Rune Lore")


def _letters(name: str) -> str:
    return "".join(filter(str.isalnum, fold_case(name)))


def kit_lacks(kit: str, abilities: Mapping[str, int], proficiencies: Iterable[str]) -> tuple[str, ...]:
    """Only the Runecaster's requirements are known. An ability may be written short, as DEX."""
    if _letters(kit) != "runecaster":
        return ()
    scores = {_letters(name): score for name, score in abilities.items()}
    known = set(map(_letters, proficiencies))
    too_low = [
        f"{name} {least}"
        for name, least in _RUNECASTER_ABILITIES.items()
        if scores.get(_letters(name), scores.get(_letters(name)[:3], 0)) < least
    ]
    return (*too_low, *(name for name in _RUNECASTER_PROFICIENCIES if _letters(name) not in known))
