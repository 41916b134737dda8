"""Which session tells what."""

import pytest

from rejoinder_events.export.folded import CHECKPOINT_EVERY
from rejoinder_events.model.viewers import THE_GM
from rejoinder_events.recap import ReadStory, Story
from rejoinder_events.recap.story import CHANGED, OPEN
from rejoinder_events.table.cards import ShowCard
from rejoinder_events.table.corrections import Undo
from rejoinder_events.table.sessions import CloseSession, OpenSession
from rejoinder_events.table.staging import EndScene
from rejoinder_events.table.talk import Say
from tests.support.parley import IRA, manipulation
from tests.support.recaps import story_of, told
from tests.support.split import SplitParty


@pytest.fixture
def top():
    """Session 1 is over, and Ira begins the next evening alone."""
    top = SplitParty()
    top.send(OpenSession("The first"))
    top.send(CloseSession())
    top.aside(IRA)
    return top


@pytest.mark.parametrize("is_opened", [False, True])
@pytest.mark.parametrize("chatter", [0, CHECKPOINT_EVERY])
async def test_a_private_scene_that_starts_an_evening_is_filed_under_that_evening(top, is_opened, chatter):
    top.send(EndScene(top.held(top.ira).scene.id), line="The clerk is bought")
    for command in [Say("Waiting")] * chatter + [OpenSession()] * is_opened:
        top.send(command)
    for viewer in (top.ira, THE_GM):
        first, second = [await story_of(top, viewer, number) for number in (1, 2)]
        assert (first.chapters, [each.title for each in second.chapters]) == ((), ["On the stairs"])
        assert ("bought" in str(first), "bought" in str(second)) == (False, True)
        assert (first.last, second.title) == (second.first, "")
    assert (await story_of(top, top.wren)).sessions == 1 + is_opened


async def test_an_evening_that_only_an_undone_scene_began_is_no_session(top):
    top.send(Undo())
    assert (await story_of(top, top.ira)).sessions == 1


async def test_an_open_card_after_the_end_begins_the_next_session(top):
    top.send(ShowCard("story", "The ship is gone"))
    assert [(await told(top, each, 2))[CHANGED] for each in (top.ira, top.wren)] == ["The ship is gone."] * 2
    assert CHANGED not in await told(top, top.ira, 1)


def test_a_card_for_one_seat_opens_no_session_that_the_others_would_see(top):
    before = top.view(top.wren)
    top.send(ShowCard("clue", "For Ira alone", seats=(top.ira.seat,)))
    assert top.view(top.wren) == before


async def test_private_play_moves_no_late_debt_to_another_session(top):
    top.send(ShowCard("debt", "A berth for his son"))
    top.send(OpenSession())
    for viewer in (top.ira, top.wren):
        assert "berth" in (await told(top, viewer, 1))[OPEN]


async def test_a_scene_that_is_finished_later_no_longer_says_that_it_is_not_over():
    scene = manipulation()
    scene.send(CloseSession())
    scene.send(OpenSession())
    assert (await told(scene, session=1))[OPEN] == "“At the gate” is not over yet."
    scene.send(EndScene())
    assert (await told(scene, session=1))[OPEN] == "“At the gate” went on into a later session."


async def test_a_server_looks_back_past_its_checkpoints_for_where_the_evening_began(server, top):
    for command in [Say("Waiting")] * 450 + [OpenSession()]:
        top.send(command)
    gm = await server.seat((await server.table_from(top)).gm)
    for session in (1, 2):
        served = await gm.ask(ReadStory(session), Story)
        assert served.recap == (await story_of(top, THE_GM, session)).recap
    assert [each.title for each in served.chapters] == ["On the stairs"]
