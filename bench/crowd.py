"""One node with 10,000 sockets, all at play, and its memory after each spell."""

from bench.games import Game
from bench.servers import measure
from rejoinder_server.cli.process import allow_many_sockets

TABLES = 1_667


def main() -> None:
    allow_many_sockets()
    found = measure(
        "rejoinder", "crowd", [Game(seed) for seed in range(TABLES)], "everysec", spells=8, seconds=20
    )
    print(f"{found['sockets']:,} sockets\n\n| Spell of 20 s | Commands a second | MB |\n|--:|--:|--:|")
    for number, spell in enumerate(found["spells"], 1):
        print(f"| {number} | {spell['per_second']:,.0f} | {spell['megabytes']:.0f} |")
    halfway, last = found["spells"][3]["megabytes"], found["spells"][-1]["megabytes"]
    print(f"\nMemory at the end over memory halfway: {last / halfway:.2f}")
