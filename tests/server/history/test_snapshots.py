"""A table's state as the bytes of a snapshot."""

from random import Random

import pytest
from msgspec import json
from msgspec.structs import replace

from rejoinder_events.base.dice import FairDice
from rejoinder_events.campaign import sample, setup_commands
from rejoinder_events.engine.commands import Request
from rejoinder_events.model.dealings import Debt
from rejoinder_events.model.state import Play, Public, Secrets, Table, UndoHistory, UndoSegment
from rejoinder_events.model.viewers import THE_GM
from rejoinder_events.new_table import carry_out
from rejoinder_events.runtime.decide import decide
from rejoinder_events.runtime.views import view_of
from rejoinder_events.table.cards import DiscardCard, ShowCard
from rejoinder_events.table.staging import StartScene
from rejoinder_server.history.snapshots import pack, unpack


def scene_opened_on_three_clues_and_one_discarded():
    dice = FairDice(Random(0))
    clues = [ShowCard("clue", f"Clue {number}") for number in range(3)]
    table, _ = carry_out([*setup_commands(sample("caravan"), dice), *clues], dice, 0)
    (prompt,) = view_of(table, THE_GM).prompts
    start = next(choice.command for choice in prompt.choices if isinstance(choice.command, StartScene))
    table = decide(table, THE_GM, Request("start", start, prompt.id), dice, 0).table
    table, _ = carry_out([DiscardCard(list(table.public.play.cards)[1])], dice, 0, table)
    return table


def test_a_table_comes_back_the_same_down_to_the_order_of_its_earlier_cards():
    table = scene_opened_on_three_clues_and_one_discarded()
    assert len(table.undo_history.segments[-1].public.cards) == 3
    assert json.encode(unpack(pack(table))) == json.encode(table)


def test_a_card_that_the_journal_shares_with_the_table_is_not_written_again():
    table = scene_opened_on_three_clues_and_one_discarded()
    assert pack(table).count(b"Clue 0") == json.encode(table).count(b"Clue 0") - 1


@pytest.mark.parametrize("seed", range(50))
def test_entries_that_were_since_added_changed_removed_or_moved_come_back_as_they_were(seed):
    random = Random(seed)
    earlier = {f"d{number}": Debt(f"npc{number}") for number in range(random.randrange(6))}
    entries = [
        (id, replace(debt, state="paid") if random.random() < 0.3 else debt)
        for id, debt in (earlier | {"new": Debt()}).items()
        if random.random() < 0.8
    ]
    now = dict(random.sample(entries, len(entries)) if random.random() < 0.3 else entries)
    history = UndoHistory((UndoSegment(Play(debts=earlier), {}, Secrets(), ()),))
    table = Table(Public(play=Play(debts=now)), undo_history=history)
    assert json.encode(unpack(pack(table))) == json.encode(table)
