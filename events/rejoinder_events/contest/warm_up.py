"""The distributions behind a contest's odds take tens of milliseconds to build."""

from functools import partial

from rejoinder_events.contest.odds import contest_odds
from rejoinder_events.warm_up import WARM_UPS

WARM_UPS.extend(partial(contest_odds, 0, 0, penetrating=penetrating) for penetrating in (False, True))
