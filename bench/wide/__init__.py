"""Every feature through every interface, at its usual size and at ten times that, on both stores."""

import asyncio
from collections import defaultdict
from compileall import compile_dir
from contextlib import closing

from bench.servers import BENCH
from bench.stand import STORES, Stand
from bench.wide import command_line, pauses, phone, sockets
from bench.wide.sizes import SIZES, Row, Setting
from rejoinder_server.cli.process import allow_many_sockets

PARTS = (command_line, sockets, phone, pauses)


async def _measure() -> dict[str, dict[str, dict[str, Row]]]:
    """By part, feature and column."""
    found: dict[str, dict[str, dict[str, Row]]] = defaultdict(lambda: defaultdict(dict))
    for store in STORES:
        for size in SIZES:
            with closing(Stand(store)) as stand:
                setting = Setting(stand, size, await stand.store(size.game()), store == STORES[0])
                for part in PARTS:
                    async for row in part.rows(setting):
                        found[part.HEADING][row.feature][f"{store}, {size.name}"] = row
    return found


def main() -> None:
    allow_many_sockets()
    for folder in ("events", "server", "clients"):
        compile_dir(BENCH.parent / folder, quiet=1)  # As an installer would.
    columns = [f"{store}, {size.name}" for store in STORES for size in SIZES]
    for size in SIZES:
        print(f"- {size}")
    for heading, features in asyncio.run(_measure()).items():
        print(f"\n| {heading} |", " | ".join(columns), f"|\n|---|{'--:|' * len(columns)}")
        for feature, rows in features.items():
            print(f"| {feature} |", " | ".join(str(rows.get(column, "")) for column in columns), "|")
