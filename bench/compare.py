"""Rejoinder against its peers. Each round runs every server in turn, and ratios are taken within a round."""

import platform
import subprocess
import sys
from collections.abc import Callable
from statistics import median
from typing import Any

from bench.games import Game
from bench.servers import SERVERS, install_peers, measure

TABLES = 100
IDLE_TABLES = 501
LONG_GAME = 10_000

Round = dict[str, dict[str, Any]]
"""Each server's findings."""


def compare(rounds: int, seconds: float, fsync: str) -> dict[str, Any]:
    install_peers()
    games = [Game(seed) for seed in range(IDLE_TABLES)]
    long_game = Game().play(commands=LONG_GAME)
    results = []
    for number in range(1, rounds + 1):
        print(f"Round {number} of {rounds} ...", file=sys.stderr)
        found = {
            name: measure(name, "play", games[:TABLES], fsync, seconds=seconds, warm_up_seconds=3)
            for name in SERVERS
        }
        for name in ("rejoinder", "colyseus"):
            found[name]["memory"] = measure(name, "memory", games, fsync)
        for name in ("rejoinder", "boardgame.io"):
            job = {"commands": LONG_GAME, "play_first": name != "rejoinder"}
            found[name]["join"] = measure(name, "join", [games[0], long_game], fsync, **job)
        results.append(found)
    return summary(results) | {"method": method(rounds, seconds, fsync)}


def summary(rounds: list[Round]) -> dict[str, Any]:
    """Every ratio is the peer's cost over Rejoinder's, so more than 1 is a win."""

    def ratios(
        peer: str, cost: Callable[[Any], float], ours: Callable[[Any], float] | None = None
    ) -> list[float]:
        return [cost(each[peer]) / (ours or cost)(each["rejoinder"]) for each in rounds]

    def join_ms(found: Any) -> float:
        return float(found["join"]["ms"])

    peers = [name for name in SERVERS if name != "rejoinder"]
    samples = {
        "cpu_ratio": {peer: ratios(peer, lambda found: found["saturated"]["cpu_us"]) for peer in peers},
        "latency_ratio": {peer: ratios(peer, lambda found: found["paced"]["median_ms"]) for peer in peers},
        "memory_ratio": {"colyseus": ratios("colyseus", lambda found: found["memory"]["kb_a_socket"])},
        "join_time_ratio": {"boardgame.io": ratios("boardgame.io", join_ms)},
        "join_size_ratio": {"boardgame.io": ratios("boardgame.io", lambda found: found["join"]["bytes"])},
        "cold_join_ratio": {
            "boardgame.io": ratios("boardgame.io", join_ms, lambda ours: ours["join"]["first_ms"])
        },
    }
    medians = {
        kind: {peer: median(each) for peer, each in by_peer.items()} for kind, by_peer in samples.items()
    }
    spread = {
        kind: {peer: [min(each), max(each)] for peer, each in by_peer.items()}
        for kind, by_peer in samples.items()
    }
    return medians | {"spread": spread, "servers": _medians(rounds)}


def _medians(values: list[Any]) -> Any:
    if isinstance(values[0], dict):
        return {key: _medians([each[key] for each in values]) for key in values[0]}
    return median(values)


def method(rounds: int, seconds: float, fsync: str) -> dict[str, Any]:
    def version(program: str) -> str:
        return subprocess.check_output([program, "--version"], text=True).split(" sha=")[0].strip()

    versions = f"Python {platform.python_version()}, Node {version('node')}, {version('redis-server')}"
    return {
        "rounds": rounds,
        "seconds": seconds,
        "appendfsync": fsync,
        "machine": platform.machine(),
        "versions": versions,
    }
