"""Reading a tabletop's log back."""

from hashlib import sha256

from msgspec import json

from rejoinder_events.commands import THE_GM
from rejoinder_events.export import ExportReader, ExportWriter
from rejoinder_events.fold import fold
from rejoinder_server.playback import FileLog, Playback
from rejoinder_server.recaps import recap_parts

HOSTILE = "</script><img src=x onerror=alert(1)> **b** [a](http://x) @everyone \x1b[2J\x9b1m"


def export_of(log, viewer=THE_GM):
    writer = ExportWriter(viewer, fold(log))
    return "".join([writer.header(), *map(writer.line_for, log), writer.trailer()]).encode()


def read(data, **options):
    reader = ExportReader(**options)
    reader.feed(data)
    reader.finish()
    return reader


def forged(data, change):
    """An export whose commits, as plain JSON, have been through `change`, with a checksum to match."""
    header, *commits, _ = map(json.decode, data.splitlines())
    change(commits)
    body = b"".join(json.encode(line) + b"\n" for line in (header, *commits))
    return body + json.encode({"commits": len(commits), "sha256": sha256(body).hexdigest()}) + b"\n"


def playback(log, viewer=THE_GM):
    """Through the GM's export, which has the whole log but its vault."""
    return Playback(FileLog(read(export_of(log))), THE_GM, viewer)


async def frames_of(played, *span):
    return [frame async for reel in played.reels(*span) for frame in reel.frames]


async def recap_of(played, format="md", session=None):
    return "".join([part.text async for part in recap_parts(played, format, session)])
