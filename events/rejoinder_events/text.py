"""Text as users type it: tidied, compared, checked, and made safe for a terminal."""

import re
from unicodedata import normalize

from rejoinder_events.limits import LINE_LENGTH, NAME_LENGTH
from rejoinder_events.refusals import Refused

_CONTROLS = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]")


def tidy(text: str) -> str:
    """One spelling for text that looks the same: composed accents and single spaces."""
    return normalize("NFC", " ".join(text.split()))


def fold_case(text: str) -> str:
    """The form in which names are compared."""
    return tidy(text).casefold()


def letters(name: str) -> str:
    """A name without its case, spaces and punctuation."""
    return "".join(filter(str.isalnum, fold_case(name)))


def checked_name(text: str, what: str = "name") -> str:
    name = tidy(text)
    if not name:
        raise Refused(f"The {what} is empty.")
    if len(name) > NAME_LENGTH:
        raise Refused(f"The {what} is longer than {NAME_LENGTH} characters.", "limit")
    return name


def checked_line(text: str) -> str:
    line = text.strip()
    if not line:
        raise Refused("There is nothing to say.")
    if len(line) > LINE_LENGTH:
        raise Refused(f"A line holds at most {LINE_LENGTH:,} characters.", "limit")
    return line


def plain(text: str) -> str:
    """Text of the same length that a terminal shows and does not obey."""
    return _CONTROLS.sub("\N{REPLACEMENT CHARACTER}", text)
