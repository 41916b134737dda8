"""A recap as Discord's messages. Discord reads less as markup than Markdown does, so less is escaped."""

import re
from collections.abc import Callable, Iterable, Iterator
from textwrap import wrap
from urllib.parse import quote

from rejoinder_events.recap.markdown import printable
from rejoinder_events.recap.quotes import sentence
from rejoinder_events.recap.story import Paragraph, Story

DISCORD_LENGTH = 2_000

# Escaping at most doubles a text, so a piece of this length fits a message even with its headings.
_PIECE_LENGTH = 700
_HEADING_LENGTH = 120
_EMPHASIS = re.compile(r"[\\`*_]|~(?=~)|(?<=~)~|\|(?=\|)|(?<=\|)\|")
# A backslash stops no mention, and shows inside an address. An invisible space in these places stops a
# mention, a timestamp, an address, a masked link, and a heading, quote or list at the start of a line.
_BREAKS = re.compile(r"(?<=@)|(?<=<)(?=\S)|(?<=:)(?=//)|(?<=\])(?=\()|^(?=[#>+-]|\d+\.)")


def discord_text(text: str) -> str:
    """One line that Discord shows as it was typed."""
    return _EMPHASIS.sub(r"\\\g<0>", _BREAKS.sub("\N{ZERO WIDTH SPACE}", printable(text)))


def discord_messages(stories: Iterable[Story], link_to: Callable[[int], str] | None = None) -> list[str]:
    """Of the version for everyone. `link_to` gives the replay's address at a public position."""
    messages: list[str] = []
    for block in (block for story in stories for block in _blocks(story, link_to)):
        if messages and _length(joined := f"{messages[-1]}\n{block}") <= DISCORD_LENGTH:
            messages[-1] = joined
        else:
            messages.append(block)
    return messages


def _length(text: str) -> int:
    """In UTF-16 units, the larger of the two ways to count."""
    return len(text.encode("utf-16-le")) // 2


def _blocks(story: Story, link_to: Callable[[int], str] | None) -> Iterator[str]:
    """No heading is parted from the line below it."""
    headings = f"## {discord_text(story.heading[:_HEADING_LENGTH])}\n"
    for title, paragraphs in story.sections:
        headings += title and f"### {title}\n"
        for line in (line for each in paragraphs for line in _lines(each)):
            yield headings + line
            headings = ""
    if link_to:
        yield f"{headings}[Watch the replay](<{quote(link_to(story.replay_start), safe=':/#%[]@')}>)"
    elif headings:
        yield headings.rstrip()


def _lines(paragraph: Paragraph) -> Iterator[str]:
    first, *rest = map(discord_text, wrap(paragraph.text, _PIECE_LENGTH) or [""])
    heading = paragraph.heading and f"**{discord_text(sentence(paragraph.heading[:_HEADING_LENGTH]))}** "
    yield f"{'- ' if paragraph.section else ''}{heading}{first}"
    yield from rest
