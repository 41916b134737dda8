import pytest

from rejoinder_events.characters import Condition, Marks
from rejoinder_events.refusals import Refused
from rejoinder_events.table.marks import SetMarks
from rejoinder_events.table.sessions import CloseSession
from rejoinder_events.table.staging import EndScene
from tests.support.parley import GUARD, IRA, Parley, manipulation

SCARRED = Marks(grief=2, conditions=(Condition("shame"),), compulsions=("manipulative",))


def test_the_gm_sets_marks_outright_and_the_table_is_told_which():
    table = Parley()
    assert table.told(table.send(SetMarks(IRA, SCARRED))) == [
        "The GM sets Ira's grief, conditions and compulsions."
    ]
    assert table.marks(IRA) == SCARRED


def test_setting_what_is_already_so_leaves_no_event():
    assert Parley().send(SetMarks(GUARD, Marks())) == ()


def test_marks_outlast_the_scene_and_the_session():
    scene = manipulation()
    scene.send(SetMarks(IRA, SCARRED))
    scene.send(EndScene())
    scene.send(CloseSession())
    scene.open(IRA, GUARD)
    assert "Act on “manipulative”: advantage" in scene.labels()


@pytest.mark.parametrize(("fate", "available"), [("hurt", True), ("captured", False), ("dead", False)])
def test_the_dead_and_the_captured_take_no_part(fate, available):
    table = Parley()
    table.send(SetMarks(IRA, Marks(fate=fate)))
    assert table.view().seen.available(IRA) == available


@pytest.mark.parametrize(
    ("marks", "cause"),
    [(Marks(grief=-1), "negative"), (Marks(blood_paid=-1), "negative"), (Marks(compulsions=(" ",)), "empty")],
)
def test_impossible_marks_are_refused(marks, cause):
    with pytest.raises(Refused, match=cause):
        Parley().send(SetMarks(IRA, marks))
