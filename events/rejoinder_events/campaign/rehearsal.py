"""Founding a scratch table and starting each scene on it, so that a file that passes is sure to play."""

from random import Random

from rejoinder_events.campaign.contents import Campaign
from rejoinder_events.campaign.mistakes import Mistakes
from rejoinder_events.campaign.setup import placed_commands
from rejoinder_events.dice import FairDice
from rejoinder_events.fold import NEW_TABLE
from rejoinder_events.founding import carry_out
from rejoinder_events.refusals import Refused
from rejoinder_events.table.staging import Improvise, SavePlan


def rehearse(campaign: Campaign, mistakes: Mistakes) -> None:
    """What is known to be faulty is left out, and so is every scene while a character is."""
    dice, table = FairDice(Random(0)), NEW_TABLE
    for path, command in placed_commands(campaign, dice):
        if mistakes.within(*path) or (isinstance(command, SavePlan) and mistakes.within("character")):
            continue
        try:
            table, _ = carry_out([command], dice, 0, table)
        except Refused as refused:
            mistakes.add(path, refused.message)
            continue
        if isinstance(command, SavePlan) and not campaign.scenes[int(path[1])].draft:
            try:
                carry_out([Improvise(command.plan)], dice, 0, table)
            except Refused as refused:
                mistakes.add(path, f"{refused.message} To finish the scene at the table, add “draft = true”.")
