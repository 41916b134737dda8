"""Other people's words in a recap: how they are cut and set, and how they are found and taken out again."""

import re
from collections.abc import Iterable
from textwrap import shorten

from msgspec.structs import replace

from rejoinder_events.recap.story import Paragraph, Quote

QUOTE_LENGTH = 200
"""A recap is a minute's reading. The replay has the rest."""

_INNER_MARKS = str.maketrans("“”", "‘’")


def excerpt(text: str) -> str:
    """On one line, and cut at a word if it runs long."""
    line = " ".join(text.split()).translate(_INNER_MARKS)
    if len(line) <= QUOTE_LENGTH:
        return line
    short = shorten(line, QUOTE_LENGTH, placeholder="…")
    return short if short != "…" else f"{line[:QUOTE_LENGTH]}…"


def quoted(text: str) -> str:
    return f"“{excerpt(text)}”"


def quoted_sentence(text: str) -> str:
    return f"“{sentence(excerpt(text))}”"


def sentence(text: str) -> str:
    """With a full stop, unless it already ends."""
    return text if text.rstrip("”\"'’)").endswith((".", "!", "?", "…")) else f"{text}."


def citing(paragraph: Paragraph, quotes: Iterable[Quote]) -> Paragraph:
    """With those of the quotes that stand in its text."""
    found = [quote for quote in quotes if quote.words and quote.words in paragraph.text]
    return replace(paragraph, quotes=tuple(dict.fromkeys(found)))


def blanked(paragraph: Paragraph, withdrawn: list[Quote]) -> Paragraph:
    text = paragraph.text
    for quote in sorted(withdrawn, key=lambda quote: -len(quote.words)):
        text = re.sub(rf"(?<!\w){re.escape(quote.words)}(?!\w)\.?", "…", text, flags=re.ASCII)
    # A quote that overlapped a withdrawn one no longer stands in the text, and goes with it.
    return citing(replace(paragraph, text=text), [each for each in paragraph.quotes if each not in withdrawn])
