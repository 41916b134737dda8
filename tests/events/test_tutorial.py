from random import Random

from rejoinder_events.bots.handover import bots_pick
from rejoinder_events.commands import A_SPECTATOR
from rejoinder_events.fold import fold
from rejoinder_events.hints import AFTERMATH, hints_for
from rejoinder_events.table.links import admit
from rejoinder_events.tutorial import found_tutorial
from tests.support.random_play import likely
from tests.support.tabletop import Tabletop

KEY = "the-learners-key-in-tests"


def lessons(seed):
    """The hints at each of a random learner's turns, and at the end."""
    top = Tabletop(seed)
    top.table, _ = found_tutorial(KEY, top.dice, at=0)
    learner = admit(top.table, KEY)
    while not top.table.public.play.ending:
        if pick := bots_pick(top.table, top.view(), Random(top.random.random())):
            assert hints_for(top.view(learner), learner) == []
            top.send(pick.choice.command, prompt=pick.prompt.id)
        else:
            assert hints_for(top.view(A_SPECTATOR), A_SPECTATOR) == []
            yield hints_for(top.view(learner), learner)
            top.send(likely(top.random, top.offered(learner))[1].command, learner)
    yield hints_for(top.view(learner), learner)


def test_the_tutorials_log_seats_one_person_with_both_pcs():
    table, log = found_tutorial(KEY, Tabletop().dice, at=0)
    assert fold(log) == table
    assert [pc.seat for pc in table.public.standing.cast.values()] == [admit(table, KEY).seat] * 2


def test_whatever_the_learner_does_the_machine_plays_on_and_each_turn_has_a_hint():
    titles = set()
    for seed in range(150):
        hinted = list(lessons(seed))
        assert all(hinted)
        assert hinted[-1] == [AFTERMATH]
        titles |= {hint.title for hints in hinted for hint in hints}
    assert titles > {
        "Make your case",
        "A tie",
        "The comeback",
        "Turn it back",
        "An offer",
        "A nudge",
        "Grief",
    }
