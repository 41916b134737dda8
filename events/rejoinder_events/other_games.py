"""OSE and Mörk Borg characters in their own terms, and what they come to in a manipulation (rules 25-27)."""

from bisect import bisect_left
from typing import Literal, TypeAlias

from rejoinder_events.frozen import Frozen

Template: TypeAlias = Literal["conquistador", "inquisitor"]

TEMPLATE_TACTICS: dict[Template, tuple[str, str]] = {
    "conquistador": ("violence", "pride"),
    "inquisitor": ("torture", "intimidation"),
}
"""The physical tactic, then the social one."""

_OSE_BAND_TOPS = (3, 5, 8, 12, 15, 17)


def ose_modifier(score: int) -> int:
    return bisect_left(_OSE_BAND_TOPS, score) - 3


class Ose(Frozen, forbid_unknown_fields=True, rename={"strength": "str", "intelligence": "int"}):
    strength: int = 10
    intelligence: int = 10
    wis: int = 10
    dex: int = 10
    con: int = 10
    cha: int = 10
    hp: int = 1
    xp: int = 0
    treasure: int = 0
    grief_from: Literal["xp", "treasure", "both"] = "xp"

    @property
    def tactics(self) -> dict[str, int]:
        scores = {
            "strong": self.strength,
            "agile": self.dex,
            "imposing": self.cha,
            "resilient": self.con,
            "sneaky": self.dex,
            "observant": self.wis,
        }
        return {tactic: ose_modifier(score) for tactic, score in scores.items()}

    @property
    def grief(self) -> int:
        burdens = {"xp": self.xp, "treasure": self.treasure, "both": self.xp + self.treasure}
        return burdens[self.grief_from] // 1000


class MorkBorg(Frozen, forbid_unknown_fields=True):
    strength: int = 0
    agility: int = 0
    presence: int = 0
    toughness: int = 0
    hp: int = 1
    omens: int = 0
    silver: int = 0
    grief_from: Literal["omens", "silver", "both"] = "omens"

    @property
    def tactics(self) -> dict[str, int]:
        return {
            "strong": self.strength,
            "agile": self.agility,
            "imposing": self.presence,
            "resilient": self.toughness,
            "sneaky": self.agility,
            "observant": self.presence,
        }

    @property
    def grief(self) -> int:
        hoard = self.silver // 100
        return {"omens": self.omens, "silver": hoard, "both": self.omens + hoard}[self.grief_from]
