"""`rejoinder replay`, `rejoinder recap` and `rejoinder verify`."""

import sys
from typing import TYPE_CHECKING, Annotated, Literal

from typer import Option

from rejoinder_server.cli.common import Failure, plain, run
from rejoinder_server.cli.sources import SeatFlag, SessionFlag, Source, feed, playback_of, progress, write

if TYPE_CHECKING:
    from rejoinder_events.narrate import Line
    from rejoinder_events.verify import Ledger


def replay(source: Source, session: SessionFlag = None, seat: SeatFlag = None) -> None:
    """Print the chronicle as one seat saw it."""
    run(_replay(source, session, seat))


async def _replay(source: str, session: int | None, seat: str | None) -> None:
    playback = await playback_of(source, seat)
    story = await playback.story(session) if session else None
    async for reel in playback.reels(story.first, story.last) if story else playback.reels():
        for frame in reel.frames:
            for line in frame.lines:
                write(_printed(frame.moment, line))


def _printed(moment: int, line: "Line") -> str:
    # Later lines of a text are indented, so that none can pass for another event.
    text = plain(f"{line.speaker}: {line.text}" if line.speaker else line.text).replace("\n", "\n" + " " * 10)
    audience = "[GM only] " if line.secret else "[private] " if line.seats else ""
    if line.tone == "scene":
        return f"\n{moment:>6}  == {audience}{text} ==\n"
    return f"{moment:>6}  {audience}{text}\n"


def recap(
    source: Source,
    format: Annotated[Literal["md", "html"], Option(help="Markdown, or a page that replays offline.")] = "md",
    session: SessionFlag = None,
    seat: SeatFlag = None,
) -> None:
    """Print the story so far. The GM's version tells the secrets: to share it, add --seat players."""
    run(_recap(source, format, session, seat))


async def _recap(source: str, format: str, session: int | None, seat: str | None) -> None:
    from rejoinder_server.recaps import recap_parts

    playback = await playback_of(source, seat)
    texts = []
    with progress("Writing") as show:
        async for part in recap_parts(playback, format, session):
            texts.append(part.text)
            show(part.done, part.total)
    write("".join(texts))
    if playback.viewer.role == "gm":
        print(
            "This is the GM's version, with its secrets. To share one, add --seat players.", file=sys.stderr
        )


def verify(source: Source) -> None:
    """Check the open dice of every closed session. Exits with 1 on a mismatch."""
    from rejoinder_events.export import ExportReader
    from rejoinder_events.verify import Auditor

    reader, auditor = ExportReader(), Auditor()
    run(feed(source, reader))
    for commit in reader.commits:
        auditor.add(commit)
    try:
        reader.finish()
    except Exception:
        # Whatever was changed by hand fails the checksum too. Say which die it was all the same.
        _report([ledger for ledger in auditor.ledgers if ledger.problems])
        raise
    _report(auditor.ledgers)
    if any(ledger.problems for ledger in auditor.ledgers):
        raise Failure("The dice do not match their seed.")
    if not auditor.ledgers:
        print("No dice have been rolled in the open yet.")


def _report(ledgers: "list[Ledger]") -> None:
    from rejoinder_events.narrate import count

    for ledger in ledgers:
        if ledger.verdict == "unchecked" and not (ledger.rolls or ledger.typed or ledger.other):
            continue  # A seed that was replaced before anyone rolled leaves nothing in doubt.
        rolls = count(len(ledger.rolls), "open roll")
        verdict = {
            "verified": f"verified. The seed promised beforehand accounts for its {rolls}.",
            "failed": "FAILED.",
            "unchecked": f"unchecked. The seed behind {rolls} was never published.",
            "open": f"still open. Its {rolls} can be checked when it closes.",
        }[ledger.verdict]
        print(f"Session {ledger.session}: {verdict}")
        for problem in ledger.problems:
            print(f"  {problem}")
        if ledger.typed:
            print(f"  Not checked: {count(ledger.typed, 'roll')} typed in from physical dice.")
        if ledger.other:
            print(f"  Not checked: {count(ledger.other, 'roll')} kept after an undo, or made in secret.")
