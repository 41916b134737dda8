"""Stock discoveries for a GM whose chains have run dry, to reword or to use without typing (rule 10)."""

import re
from itertools import count

from rejoinder_events.dice import fingerprint

_PIECES = {
    "person": (
        "a hooded rider", "an old soldier", "a priest", "a moneylender", "a stranger from the coast",
        "a dismissed clerk", "a veiled woman", "a horse dealer", "a former rival", "a physician",
    ),
    "witness": (
        "A laundress", "A stable boy", "The cook", "A neighbour", "A night watchman",
        "An innkeeper", "A pedlar", "A beggar", "A courier", "A cousin",
    ),
    "place": (
        "behind the stables", "at the graveyard gate", "in a shuttered inn", "on the north road",
        "by the old well", "in a cellar", "at the edge of the market", "in an empty house",
    ),
    "time": (
        "last night", "three days ago", "before dawn", "on market day",
        "a week ago", "twice this month", "during the last feast", "long after midnight",
    ),
    "thing": (
        "a sealed letter", "a heavy purse", "a ring", "a locked box", "a page from a ledger",
        "a key", "a map", "a list of names", "a small portrait", "a vial",
    ),
}  # fmt: skip

_FORMS = (
    "{witness} saw {target} meet {person} {place}",
    "{target} has been paying {person} to keep quiet",
    "{time}, {target} hid {thing} {place}",
    "{target} offered {person} far too much for {thing}",
    "{witness} heard {target} quarrel with {person} {time}",
    "{target} claims never to have met {person} who knows the house well",
    "{thing} went missing {time}, and {target} will not have it spoken of",
    "{target} waited {place} for someone who never came",
    "{person} has been asking after {target}, and leaves no name",
    "{target} sent {thing} away with {person}",
    "{witness} was paid to forget seeing {target} {place}",
    "{target} was not at home {time}, whatever the household says",
)


def hearsay(target: str, number: int, like: str) -> str:
    """The table's `number`th piece. It ends with a full stop if the clue that it is `like` does."""
    start = int(fingerprint(target), 16)
    draws = (int(fingerprint(f"{target}:{number}:{each}"), 16) for each in count())

    def piece(slot: str) -> str:
        return target if slot == "target" else _PIECES[slot][next(draws) % len(_PIECES[slot])]

    form = _FORMS[(start + number) % len(_FORMS)]
    text = re.sub(r"\{(\w+)\}", lambda slot: piece(slot[1]), form)
    opening = text[0] if form.startswith("{target}") else text[0].upper()
    return f"{opening}{text[1:]}{'.' if like.endswith('.') else ''}"
