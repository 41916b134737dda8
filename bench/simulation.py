"""How long 10,000 simulated caravan scenes take, against the bare time of their `decide` and `evolve` calls.

`decide` evolves the state as it emits each event, so one call is both and nothing is counted twice. The bare
calls are handed each prompt ready-made: listing the choices, the bots and the tallies all count as overhead.
"""

import sys
from collections import deque
from random import Random
from time import process_time
from typing import Any
from unittest.mock import patch

from rejoinder_events.campaign import sample
from rejoinder_events.decide import decide
from rejoinder_events.simulation import playout
from rejoinder_events.simulation.scratch import scratch_table
from rejoinder_events.simulation.simulate import random_of, simulate
from rejoinder_events.simulation.trial import Simulate
from rejoinder_events.state import Table

ROUNDS, RUNS = 5, 2_000
TARGET = 1.5


def simulated_seconds(table: Table, trial: Simulate) -> float:
    started = process_time()
    deque(simulate(table, trial), maxlen=0)
    return process_time() - started


def calls_of(stage: playout.Stage, trial: Simulate, random: Random) -> list[tuple[Any, ...]]:
    calls = []

    def noting(*arguments: Any) -> object:
        calls.append(arguments)
        return decide(*arguments)

    with patch.object(playout, "decide", noting):
        playout.play_out(stage, trial.players, trial.gm, random)
    return calls


def bare_seconds(table: Table, trial: Simulate) -> tuple[float, int]:
    """Each scene's calls are repeated as soon as it has been played, while its states are in the cache."""
    stage = playout.staged(table, table.screen.prep.plans[trial.plan])
    seconds, decided = 0.0, 0
    for run in range(1, trial.runs + 1):
        calls = calls_of(stage, trial, random_of(trial, run))
        started = process_time()
        for arguments in calls:
            decide(*arguments)
        seconds += process_time() - started
        decided += len(calls)
    return seconds, decided


def main() -> None:
    table = scratch_table(sample("caravan"))
    (plan,) = table.screen.prep.plans
    simulated_seconds(table, Simulate(plan, 100))  # Imports icepool.
    trials = [Simulate(plan, RUNS, seed) for seed in range(ROUNDS)]
    rounds = [(simulated_seconds(table, trial), *bare_seconds(table, trial)) for trial in trials]
    simulated, bare, decided = map(sum, zip(*rounds, strict=True))
    print(f"{ROUNDS * RUNS:,} caravan scenes, {decided:,} commands")
    print(f"simulated: {simulated:.2f} s of CPU\nbare:      {bare:.2f} s")
    print(f"ratio:     {simulated / bare:.2f}x (target: at most {TARGET}x)")
    sys.exit(simulated / bare > TARGET)


if __name__ == "__main__":
    main()
