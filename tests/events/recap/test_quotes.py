"""A recap that the GM has edited still gives up the words that are struck or undone."""

import pytest
from msgspec import json
from msgspec.structs import replace

from rejoinder_events.commands import A_SPECTATOR
from rejoinder_events.recap.afterwords import ShareRecap
from rejoinder_events.recap.quotes import blanked
from rejoinder_events.recap.story import Paragraph, Quote
from rejoinder_events.table.cards import ShowCard
from rejoinder_events.table.corrections import Redo, Strike, Undo
from rejoinder_events.table.talk import Say
from tests.support.past import bargain_at_the_gate, export_of, playback, recap_of


async def edit_of(scene):
    """The GM runs the whole recap into its first paragraph, and adds to it."""
    first, *rest = (await playback(scene.log, A_SPECTATOR).story()).recap
    text = " ".join(["What a night.", first.text, *(each.text for each in rest)])
    return ShareRecap(1, (replace(first, text=text), *(replace(each, text="") for each in rest)))


async def shared(scene):
    played = playback(scene.log, A_SPECTATOR)
    files = [
        await recap_of(played),
        await recap_of(played, "html"),
        export_of(scene.log, A_SPECTATOR).decode(),
    ]
    return "".join(files)


def id_of(scene, words):
    events = (event for commit in scene.log for event in commit.events)
    return next(event.text_id for event in events if words.encode() in json.encode(event))


@pytest.mark.parametrize("words", ["I know what you owe", "A berth for his son"])
async def test_a_quote_that_is_struck_later_leaves_a_recap_however_often_it_was_edited(words):
    scene = bargain_at_the_gate()
    for _ in range(2):
        scene.send(await edit_of(scene))
    assert words in await recap_of(playback(scene.log))
    scene.send(Strike(id_of(scene, words)))
    assert words not in await shared(scene)
    assert "What a night." in await recap_of(playback(scene.log))


async def test_a_quote_that_is_struck_while_the_editor_is_open_is_never_sent():
    scene = bargain_at_the_gate()
    edit = await edit_of(scene)
    scene.send(Strike(id_of(scene, "berth")))
    assert b"berth" not in json.encode(scene.send(edit))


async def test_a_quote_leaves_with_an_undo_and_returns_with_a_redo():
    scene = bargain_at_the_gate()
    scene.send(ShowCard("debt", "Ten barrels\nof  herring"))
    scene.send(await edit_of(scene))
    scene.send(Undo())
    assert "herring" not in await shared(scene)
    scene.send(Redo())
    assert "“Ten barrels of herring.”" in await recap_of(playback(scene.log))


async def test_striking_chat_that_a_recap_never_quoted_changes_nothing():
    scene = bargain_at_the_gate()
    scene.send(Undo())
    (said,) = scene.send(Say("Guard"))
    scene.send(await edit_of(scene))
    before = await recap_of(playback(scene.log))
    scene.send(Strike(said.id))
    assert await recap_of(playback(scene.log)) == before


@pytest.mark.parametrize(
    ("text", "words", "left"),
    [("Nobody said “No”.", "No", "Nobody said “…”."), ("彼は密輸人だと言った", "密輸人", "彼は…だと言った")],
)
def test_only_the_quoted_words_are_blanked(text, words, left):
    quote = Quote("id", words)
    assert blanked(Paragraph("", text, quotes=(quote,)), [quote]) == Paragraph("", left)
