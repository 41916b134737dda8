"""Each subcommand, from the start of its process to the end."""

import asyncio
import os
import resource
import subprocess
import sys
from collections.abc import AsyncIterator
from pathlib import Path
from time import perf_counter

from bench.wide.sizes import Row, Setting
from rejoinder_client import connect

HEADING = "Command line: ms (its own CPU)"


async def rows(setting: Setting) -> AsyncIterator[Row]:
    stand, size, links, first_store = setting
    campaign, export = Path(stand.folder, "campaign.toml"), Path(stand.folder, "export.jsonl")
    await asyncio.to_thread(campaign.write_text, size.campaign)

    def timed(feature: str, *arguments: object, output: Path = Path(os.devnull)) -> Row:
        command = [sys.executable, "-m", "rejoinder_server", *map(str, arguments)]
        started, cpu = perf_counter(), _cpu_of_children()
        with output.open("wb") as file:
            subprocess.run(command, env=os.environ | stand.environment, stdout=file, check=True, timeout=300)
        return Row(feature, perf_counter() - started, _cpu_of_children() - cpu)

    started, cpu = perf_counter(), stand.cpu_seconds()
    with stand.serving():
        async with connect(links.gm):
            yield Row("`serve`, to the first welcome", perf_counter() - started, stand.cpu_seconds() - cpu)
        yield timed("`export`", "export", links.gm, output=export)
        yield timed("`recap` of one session, from a link", "recap", links.gm, "--session", 2)
    yield timed("`import`", "import", export)
    yield timed("`new`", "new", campaign)
    yield timed("`tables`", "tables")
    if first_store:
        yield timed("`replay`", "replay", export)
        yield timed("`recap`", "recap", export)
        yield timed("`recap --format html`", "recap", export, "--format", "html")
        yield timed("`verify`", "verify", export)
        yield timed("`check`", "check", campaign)
        yield timed("`simulate`", "simulate", "caravan", "--runs", size.runs)
        yield timed("`odds manipulation`", "odds", "manipulation", "--attack", 3, "--defence", 2)
        yield timed("`odds contest`", "odds", "contest", "--aggressor", 60, "--defender", 40, "--penetrating")
        yield timed("`odds investigation`", "odds", "investigation", "--team", 4)
        yield timed("`--help`", "--help")


def _cpu_of_children() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime
