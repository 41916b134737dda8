"""`rejoinder replay`, `rejoinder recap` and `rejoinder verify`."""

import sys
from typing import TYPE_CHECKING, Annotated, Literal

from typer import Argument, Option

from rejoinder_server.cli.common import Failure, plain, progress, run
from rejoinder_server.cli.sources import download, feed_file, is_link

if TYPE_CHECKING:
    from rejoinder_events.commands import Viewer
    from rejoinder_events.narrate import Line
    from rejoinder_events.verify import Ledger
    from rejoinder_server.cli.past import Past

Source = Annotated[
    str, Argument(metavar="LINK|FILE", help="A table's link, an export, or - for standard input.")
]
SeatFlag = Annotated[
    str | None,
    Option("--seat", metavar="NAME", help="Look as this player, or with `players` as everyone did."),
]
SessionFlag = Annotated[
    int | None, Option(metavar="N", min=1, help="One session. Default: the whole campaign.")
]


def replay(source: Source, session: SessionFlag = None, seat: SeatFlag = None) -> None:
    """Print the chronicle as one seat saw it."""
    from rejoinder_server.cli.past import past_of

    sys.stdout.writelines(run(_replay(past_of(source, seat), session)))


async def _replay(opening: "Past", session: int | None) -> list[str]:
    texts: list[str] = []
    async with opening as past:
        story = await past.story(session) if session else None
        with progress("Replaying") as show:
            async for reel in past.reels(story.first, story.last) if story else past.reels():
                texts += [_printed(frame.moment, line) for frame in reel.frames for line in frame.lines]
                if reel.frames:
                    show(reel.frames[-1].moment, reel.last)
    return texts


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
    from rejoinder_server.cli.past import past_of

    texts, viewer = run(_recap(past_of(source, seat), format, session))
    sys.stdout.writelines(texts)
    if viewer.role == "gm":
        print(
            "This is the GM's version, with its secrets. To share one, add --seat players.", file=sys.stderr
        )


async def _recap(
    opening: "Past", format: Literal["md", "html"], session: int | None
) -> "tuple[list[str], Viewer]":
    texts = []
    async with opening as past:
        with progress("Writing") as show:
            async for part in past.recap(format, session):
                texts.append(part.text)
                show(part.done, part.total)
    return texts, past.viewer


def verify(source: Source) -> None:
    """Check the open dice of every closed session. Exits with 1 on a mismatch."""
    from rejoinder_events.export import ExportReader
    from rejoinder_events.refusals import Refused
    from rejoinder_events.verify import Auditor

    reader, auditor = ExportReader(), Auditor()
    if is_link(source):
        for text in run(download(source)):
            reader.feed(text.encode())
    else:
        feed_file(source, reader)
    for commit in reader.commits:
        auditor.add(commit)
    try:
        reader.finish()
    except Refused:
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
