"""What the types of a character's entry cannot say: which keys exclude one another, and the known names."""

from collections.abc import Collection

from msgspec.structs import replace

from rejoinder_events.campaign.contents import CharacterEntry
from rejoinder_events.campaign.mistakes import Mistakes, Path, advice, quoted
from rejoinder_events.characters import PC_STATS
from rejoinder_events.limits import NAME_LENGTH, fold_case, tidy


def checked_sheet(
    entry: CharacterEntry, given: Collection[str], path: Path, mistakes: Mistakes
) -> CharacterEntry:
    """`given` are the keys that the file itself has."""
    if entry.player and entry.ally:
        mistakes.add((*path, "ally"), "A character is a player's or an ally, not both.")
    if entry.ose and entry.mork_borg:
        mistakes.add((*path, "mork_borg"), "A character comes from OSE or from Mörk Borg, not both.")
    for key in ("tactics", "grief"):
        if entry.other_game and key in given and getattr(entry, key):
            mistakes.add((*path, key), "This is worked out from the OSE or Mörk Borg scores. Leave it out.")
    for tactic in entry.tactics:
        _check_tactic(tactic, entry, (*path, "tactics", tactic), mistakes)
    for index, word in enumerate(entry.compulsions):
        if not 0 < len(word) <= NAME_LENGTH:
            mistakes.add((*path, "compulsions", index), f"A compulsion has 1 to {NAME_LENGTH} characters.")
    return replace(
        entry,
        tactics={fold_case(tactic): bonus for tactic, bonus in entry.tactics.items()},
        compulsions=tuple(map(tidy, entry.compulsions)),
    )


def _check_tactic(tactic: str, entry: CharacterEntry, path: Path, mistakes: Mistakes) -> None:
    if entry.player and fold_case(tactic) not in PC_STATS:
        mistakes.add(path, f"A PC has no {quoted(tactic)}.{advice(tactic, PC_STATS)}")
    elif len(tactic) > NAME_LENGTH:
        mistakes.add(path, f"A tactic's name has at most {NAME_LENGTH} characters.")
