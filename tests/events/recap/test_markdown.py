import re

import pytest
from markdown_it import MarkdownIt

from rejoinder_events.recap.afterwords import ShareRecap
from rejoinder_events.recap.markdown import discord_messages, escaped
from rejoinder_events.recap.story import Paragraph
from tests.support.past import HOSTILE, bargain_at_the_gate, hostile_table, playback, recap_of

READER = MarkdownIt("commonmark").enable(["table", "strikethrough"])


def tokens_in(text):
    return [token for block in READER.parse(text) for token in (block, *(block.children or ()))]


@pytest.mark.parametrize(
    "text",
    [
        "# a",
        "- a",
        "+ a",
        "1. a",
        "2) a",
        "> a",
        "---",
        "===",
        "`a`",
        "```",
        "~~a~~",
        "_a_ *b*",
        "\\*",
        "&amp;",
        "<b>",
        "![a](b)",
        "<http://a.b>",
    ],
)
def test_markup_stays_text(text):
    tokens = tokens_in(escaped(text))
    assert {token.type for token in tokens} == {"paragraph_open", "inline", "text", "paragraph_close"}
    assert "".join(token.content for token in tokens if token.type == "text") == text


async def test_a_recap_has_no_markup_mention_or_escape_but_its_own():
    text = await recap_of(playback(hostile_table().log))
    tokens = tokens_in(text)
    assert text.count("onerror") > 6
    assert not {token.type for token in tokens} & {"html_inline", "html_block", "link_open", "image"}
    assert [token.tag for token in tokens if token.type == "heading_open"] == ["h1", "h2"]
    assert not re.search("@everyone|[\x1b\x9b]", text)


@pytest.mark.parametrize("words", ["word " * 1_500, "*" * 5_000, "🎲" * 5_000, HOSTILE * 80], ids=range(4))
async def test_discords_messages_fit_and_lose_nothing(words):
    scene = bargain_at_the_gate()
    scene.send(ShareRecap(1, (Paragraph("*" * 80, words),)))
    messages = discord_messages([await playback(scene.log).story()])
    assert len(messages) > 2
    assert max(len(message.encode("utf-16-le")) // 2 for message in messages) <= 2_000
    assert re.sub(r"[\s\\]", "", escaped(words)) in re.sub(r"[\s\\]", "", "".join(messages))
