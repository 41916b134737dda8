"""Talks at a table. For each line on standard input, it prints its longest wait since the last."""

import asyncio
import sys
from time import perf_counter

from rejoinder_client import connect
from rejoinder_events.table.talk import Say

SECONDS_BETWEEN = 0.011
"""Just within a socket's rate."""


async def talk(link: str) -> None:
    async with connect(link) as seat:
        while True:
            asked, longest = asyncio.create_task(asyncio.to_thread(sys.stdin.readline)), 0.0
            while not asked.done():
                await asyncio.sleep(SECONDS_BETWEEN)
                started = perf_counter()
                await seat.send(Say("Are you still there?"))
                longest = max(longest, perf_counter() - started)
            if not asked.result():
                return
            print(longest, flush=True)


if __name__ == "__main__":
    asyncio.run(talk(sys.argv[1]))
