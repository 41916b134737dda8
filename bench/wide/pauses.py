"""Long work through a socket, and the longest that a command at another table waits meanwhile."""

import asyncio
import sys
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import suppress
from functools import cache
from io import BytesIO
from subprocess import PIPE
from time import perf_counter

from msgspec import Raw
from PIL import Image

from bench.games import Game
from bench.wide.sizes import Row, Setting
from rejoinder_client import Refused, Seat, connect
from rejoinder_client.pictures import fetch_picture, upload_picture
from rejoinder_events.campaign.commands import (
    LoadCampaign,
    LoadSentCampaign,
    PreviewCampaign,
    ReadCampaign,
    ReadCampaignZip,
    SendCampaign,
)
from rejoinder_events.campaign.toml_text import FILE_TOKENS
from rejoinder_events.export import Branch, ExportPart, ReadExport, UploadExport
from rejoinder_events.export.notes import ReadNotesZip
from rejoinder_events.protocol.queries import NewTable, Query
from rejoinder_events.recap.queries import WriteRecap
from rejoinder_events.replay import ReadReplay
from rejoinder_events.simulation.trial import Simulate

HEADING = "Long work: ms (longest wait at another table)"

_UPLOAD_BYTES = 256 * 1024
_WORST_FILE = f"title = [{'1,' * (FILE_TOKENS // 2 - 10)}]"
"""The most values that a file can hold. It is refused."""

Work = Callable[[], Awaitable[object]]


async def rows(setting: Setting) -> AsyncIterator[Row]:
    stand = setting.stand
    quiet, own = await stand.store(Game()), await stand.store(setting.size.game())
    with stand.serving():
        command = ("taskset", "-c", "1", sys.executable, "-m", "bench.wide.neighbour", quiet.gm)
        neighbour = await asyncio.create_subprocess_exec(*command, stdin=PIPE, stdout=PIPE)
        try:
            async with connect(own.gm) as gm, connect(stand.host_link) as host:
                for feature, work in (_on_the_log(setting, gm, host) | _on_files(setting, gm, host)).items():
                    await _longest_wait(neighbour)
                    started = perf_counter()
                    await work()
                    yield Row(feature, perf_counter() - started, await _longest_wait(neighbour))
        finally:
            await neighbour.communicate(b"")


async def _longest_wait(neighbour: asyncio.subprocess.Process) -> float:
    assert neighbour.stdin
    assert neighbour.stdout
    neighbour.stdin.write(b"\n")
    return float(await neighbour.stdout.readline())


@cache
def _photo() -> bytes:
    """12 million pixels, with enough grain that it is stored at nearly the largest size."""
    Image.effect_noise((1000, 750), 20).resize((4000, 3000)).convert("RGB").save(file := BytesIO(), "JPEG")
    return file.getvalue()


def _asking(seat: Seat, query: Query) -> Work:
    return lambda: seat.ask(query, Raw)


def _on_the_log(setting: Setting, gm: Seat, host: Seat) -> dict[str, Work]:
    exported, plan = bytearray(), next(iter(gm.view.visible.screen.prep.plans))

    async def export() -> None:
        async for part in gm.ask_in_parts(ReadExport(), ExportPart):
            exported.extend(part.text.encode())

    async def upload() -> None:
        for start in range(0, len(exported), _UPLOAD_BYTES):
            end = start + _UPLOAD_BYTES
            await host.ask(UploadExport(start, bytes(exported[start:end]), end >= len(exported)), Raw)

    return {
        "Nothing, for comparison": lambda: asyncio.sleep(1),
        "Replay of the whole campaign": _asking(gm, ReadReplay()),
        "The same, as the browser asks for it": _asking(gm, ReadReplay(stage_only=True)),
        "Recap of the campaign, Markdown": _asking(gm, WriteRecap("md")),
        "Recap of the campaign, HTML": _asking(gm, WriteRecap("html")),
        "The journal as Markdown pages": _asking(gm, ReadNotesZip()),
        "Export": export,
        "Import": upload,
        "Branch": _asking(gm, Branch(gm.view.moment)),
        "Simulation": _asking(gm, Simulate(plan, setting.size.runs)),
    }


def _on_files(setting: Setting, gm: Seat, host: Seat) -> dict[str, Work]:
    campaign, photo, stored, downloaded = setting.size.campaign, _photo(), list[str](), list[str]()

    async def send_campaign(text: str) -> None:
        for part, start in enumerate(range(0, len(text), _UPLOAD_BYTES)):
            await gm.ask(SendCampaign(text[start : start + _UPLOAD_BYTES], part), Raw)

    async def download() -> None:
        downloaded.append(await gm.ask(ReadCampaign(), str))

    async def preview() -> None:
        await send_campaign(downloaded[0].replace("Will sell them out.", "Has sold them out."))
        await gm.ask(PreviewCampaign(), Raw)

    async def upload_worst() -> None:
        await send_campaign(_WORST_FILE)
        with suppress(Refused):
            await gm.ask(LoadSentCampaign(), Raw)
            raise AssertionError("The file was accepted.")

    async def upload_photo() -> None:
        stored.append(await upload_picture(gm, photo, "handout"))

    return {
        "New table from a campaign file": _asking(host, NewTable(campaign=campaign)),
        "Campaign download": download,
        "Campaign download, with its pictures": _asking(gm, ReadCampaignZip()),
        "Preview of that file with each NPC edited": preview,
        "Merging it": _asking(gm, LoadSentCampaign()),
        "Upload of a file of new NPCs and scenes": lambda: gm.send(LoadCampaign(campaign)),
        "Upload of the worst campaign file": upload_worst,
        "Upload of a phone's photo": upload_photo,
        "Fetching that picture": lambda: fetch_picture(gm, stored[0]),
    }
