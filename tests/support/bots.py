"""Small campaigns whose odds are known, and whole simulations of their scenes."""

from functools import cache
from random import Random

from rejoinder_events.campaign import read_campaign, sample
from rejoinder_events.simulation.playout import play_out, staged
from rejoinder_events.simulation.scratch import scratch_table
from rejoinder_events.simulation.simulate import simulate
from rejoinder_events.simulation.trial import Simulate

DUEL = """
[[character]]
name = "Ira"
player = true
tactics = { strong = 2 }
skills = { Persuasion = 55 }

[[character]]
name = "Guard"
tactics = { brutality = 2 }
skills = { "Resist Persuasion" = 40 }

[[scene]]
kind = "manipulation"
title = "The gate"
cast = ["Guard"]

[[scene]]
kind = "contest"
title = "A favour"
aggressor = "Ira"
defender = "Guard"
reaction = 0

[[scene]]
kind = "investigation"
title = "One day"
days = 1
targets = ["Guard"]
"""


@cache
def table_and_plan(campaign, title=""):
    """From a sample's name or a file's text. With no title, the first scene."""
    table = scratch_table(read_campaign(campaign, "test.toml") if "=" in campaign else sample(campaign))
    return table, next(plan for plan in table.screen.prep.plans.values() if plan.title.startswith(title))


def report_of(campaign, title="", **trial):
    table, plan = table_and_plan(campaign, title)
    *_, report = simulate(table, Simulate(plan.id, **trial))
    return report


def estimate(report, label, side=0):
    rows = (*report.endings, *report.counts, *report.rates)
    return next(row.estimates[side] for row in rows if row.label == label)


def playouts(campaign, title, players, gm="mixed", runs=300):
    stage = staged(*table_and_plan(campaign, title))
    return [play_out(stage, players, gm, Random(run)) for run in range(runs)]
