"""Rule 12: mulligans and points."""

import pytest

from rejoinder_events.contest import commands as c
from rejoinder_events.contest import events as e
from rejoinder_events.parts import parts_of
from rejoinder_events.refusals import Refused
from rejoinder_events.table.seats import AssignCharacter
from rejoinder_events.views import visible
from tests.support.contests import IRA, KEEPER, TOMO, ContestTable


def rolled(purse, *, rules=None, **plan):
    table = ContestTable(purse=purse, **rules or {}).open(**plan)
    table.roll(20, 60)
    return table


def test_a_mulligan_rerolls_your_own_die_and_the_old_one_stays_in_the_log():
    table = rolled({"mulligan": 1})
    table.send(c.Spend("mulligan"), table.ira, dice=[15])
    assert table.result.margin == -45
    assert [cast.throws[0].faces for cast in parts_of(tuple(table.log), e.DieCast)] == [(20,), (15,)]


def test_a_reverse_mulligan_rerolls_the_opponents_die():
    table = rolled({"reverse mulligan": 1})
    table.send(c.Spend("reverse mulligan", KEEPER), table.ira, dice=[5])
    assert table.result.margin == 15


@pytest.mark.parametrize("resource", ["bonus", "Honor", "Luck"])
def test_each_point_is_worth_5(resource):
    table = rolled({resource: 2})
    table.send(c.Spend(resource), table.ira)
    table.send(c.Spend(resource), table.ira)
    assert table.result.margin == -30


def test_the_worth_of_a_point_is_a_house_value():
    table = rolled({"luck": 1}, rules={"point": 2})
    table.send(c.Spend("Luck"), table.ira)
    assert table.result.margin == -38


def test_burning_honor_is_a_grave_choice():
    table = rolled({"honor": 1, "luck": 1})
    assert [choice.command for _, choice in table.offered(table.ira) if choice.grave] == [c.Spend("Honor")]


def test_chivalry_is_spent_only_on_a_key_heroic_roll():
    table = rolled({"chivalry": 1})
    assert table.offers(c.Spend) == []
    table.send(c.Adjust(c.FlagContest("heroic", scene=table.scene.id)))
    table.send(c.Spend("Chivalry"), table.ira)
    assert table.result.margin == -35


def test_a_plan_can_mark_the_roll_as_heroic():
    assert rolled({"chivalry": 1}, heroic=True).offers(c.Spend) == [c.Spend("Chivalry")]


def test_a_defending_pc_spends_too():
    table = rolled({"luck": 1}, aggressor=KEEPER, defender=IRA)
    table.send(c.Spend("Luck"), table.ira)
    assert table.result.margin == -45


def test_the_sheet_counts_spending_from_scene_to_scene_until_the_gm_restores_it():
    table = rolled({"Mulligans": 1})
    table.send(c.Spend("mulligan"), table.ira)
    table.close()
    table.open().roll()
    assert table.offers(c.Spend) == []
    table.send(c.RestoreResources(IRA))
    assert table.offers(c.Spend) == [c.Spend("mulligan")]


@pytest.mark.parametrize(
    ("key", "resource"),
    [
        ("Luck Points", "Luck"),
        ("reverse_mulligans", "reverse mulligan"),
        ("HONOUR", "Honor"),
        ("bonuses", "bonus"),
    ],
)
def test_a_resource_is_found_however_the_sheet_spells_it(key, resource):
    assert [spend.resource for spend in rolled({key: 1, "arrows": 9}).offers(c.Spend)] == [resource]


def test_spending_ends_when_the_gm_closes_the_test():
    table = rolled({"luck": 1})
    prompt = table.offered(table.ira)[0][0].id
    table.close()
    with pytest.raises(Refused, match="moved on"):
        table.send(c.Spend("Luck"), table.ira, prompt=prompt)


def test_the_gm_cannot_close_a_result_that_a_spend_has_just_changed():
    table = rolled({"luck": 1})
    prompt = table.view().prompts[-1].id
    table.send(c.Spend("Luck"), table.ira)
    with pytest.raises(Refused, match="moved on"):
        table.close(prompt=prompt)


def test_a_pc_who_lets_it_stand_is_asked_again_if_the_result_changes():
    table = rolled({"luck": 1}, defender=TOMO)
    table.send(c.LetStand(), table.tomo)
    assert table.commands(table.tomo) == []
    table.send(c.Spend("Luck"), table.ira)
    assert c.Spend("Luck") in table.commands(table.tomo)


def test_points_count_for_one_test_only():
    table = ContestTable(purse={"luck": 1}, last_winner=0).open()
    table.roll(50, 60)
    table.send(c.Spend("Luck"), table.ira)
    table.send(c.GrantNewTest())
    table.roll(50, 50)
    assert table.result.margin == 0


def spent_covertly():
    table = rolled({"mulligan": 1}, covert=True)
    table.send(c.Spend("mulligan"), table.ira)
    assert table.offers(c.Spend) == []
    table.close("waived")
    table.open().roll(20, 60)
    return table


def test_what_was_spent_covertly_is_not_offered_in_the_open_and_cannot_be_spent_again():
    table = spent_covertly()
    assert table.commands(table.ira) == [c.LetStand()]
    assert table.offers(c.Spend) == []
    with pytest.raises(Refused, match="not one of your choices"):
        table.send(c.Spend("mulligan"), table.ira)


def test_the_rest_of_the_table_sees_the_same_prompts_whatever_was_spent_covertly():
    table, unspent = spent_covertly(), rolled({"mulligan": 1})
    assert table.view(table.tomo).prompts == unspent.view(unspent.tomo).prompts


def test_a_new_player_who_spends_what_the_last_one_spent_covertly_is_stopped_only_by_the_gm():
    table = spent_covertly()
    table.send(AssignCharacter(IRA, table.tomo.seat))
    events = table.send(c.Spend("mulligan"), table.tomo, dice=[70])
    assert "covert" not in " ".join(table.told(events, table.tomo))
    assert "Ira had no mulligan left, counting covert tests. Undo to refuse it." in table.told(events)


def test_restoring_reaches_what_was_spent_covertly_and_tells_nobody_else():
    table = spent_covertly()
    assert visible(table.send(c.RestoreResources(IRA)), table.tomo) == ()
    table.send(c.Spend("mulligan"), table.ira, dice=[70])
    assert table.result.margin == 10
