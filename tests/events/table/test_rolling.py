"""Physical dice, and dice kept for a recalculation."""

import pytest

from rejoinder_events.commands import THE_GM, Request
from rejoinder_events.dice import Throw
from rejoinder_events.manipulation import commands as c
from rejoinder_events.referee import Referee
from rejoinder_events.refusals import Refused
from rejoinder_events.table.rolling import ClearDice, EnterDice, roll
from rejoinder_events.table.sessions import CloseSession, DiceSetAside
from tests.support.parley import GUARD, IRA, manipulation


def throws(scene):
    return [
        (each.throw.faces, each.throw.origin)
        for each in (scene.scene.clash.attack, scene.scene.clash.defence)
    ]


def referee_of(scene):
    return Referee(scene.table, THE_GM, Request("a-request", ClearDice()), scene.dice)


def test_a_typed_die_stands_in_for_the_next_roll_and_the_table_is_told():
    scene = manipulation()
    scene.send(EnterDice(20, (17,)))
    [told] = scene.told(scene.roll(IRA, "sneaky", against=GUARD, dice=[5]), scene.players[IRA])
    assert throws(scene) == [((17,), "typed"), ((5,), "seed")]
    assert told.startswith("Ira [17, by hand]+3")


def test_dice_typed_together_are_used_in_order_and_take_no_number():
    scene = manipulation()
    scene.act(c.Invoke(IRA, "pride"))
    scene.send(EnterDice(20, (3, 17, 9)))
    scene.roll(IRA, "sneaky", against=GUARD, dice=())
    assert (throws(scene), scene.table.vault.rolls) == ([((3, 17), "typed"), ((9,), "typed")], 0)


def test_a_typed_die_waits_for_a_roll_of_its_own_size():
    scene = manipulation()
    scene.send(EnterDice(6, (6,)))
    scene.roll(IRA, "sneaky", against=GUARD, dice=[12, 10])
    assert scene.table.screen.prep.waiting_dice == (Throw(6, (6,), origin="typed"),)


@pytest.mark.parametrize("command", [ClearDice(), CloseSession()])
def test_waiting_dice_go_when_cleared_or_when_the_session_closes(command):
    scene = manipulation()
    scene.send(EnterDice(20, (20,)))
    scene.send(command)
    assert scene.table.screen.prep.waiting_dice == ()


@pytest.mark.parametrize("faces", [(), (0,), (21,), (5, -1)])
def test_a_face_that_the_die_lacks_is_refused(faces):
    with pytest.raises(Refused, match="A d20 shows a number from 1 to 20"):
        manipulation().send(EnterDice(20, faces))


def test_a_hidden_die_takes_no_number_and_leaves_no_event():
    referee = referee_of(manipulation())
    throw = roll(referee, 100, hidden=True)
    assert (throw.origin, throw.number, referee.events, referee.open_throws) == ("hidden", 0, [], [])


def test_a_die_kept_from_a_hidden_roll_waits_for_a_hidden_roll():
    referee = referee_of(manipulation())
    referee.emit(DiceSetAside((Throw(100, (77,), origin="hidden"),)))
    assert roll(referee, 100).origin == "seed"
    assert roll(referee, 100, hidden=True).faces == (77,)
