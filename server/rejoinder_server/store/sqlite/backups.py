"""Whole copies of a live store, in a folder beside it."""

from contextlib import closing
from datetime import UTC, datetime
from pathlib import Path

from .database import connect, create_private

COPIES_KEPT = 5


def back_up(path: Path) -> None:
    folder = path.with_name(f"{path.name}.backups")
    partial = folder / f"{datetime.now(UTC):%Y-%m-%dT%H-%M-%S.%fZ}.partial"
    create_private(partial)
    try:
        with closing(connect(path)) as source, closing(connect(partial)) as copy:
            source.backup(copy)
        partial.rename(partial.with_suffix(".db"))
    finally:
        partial.unlink(missing_ok=True)
    _prune(folder)


def _prune(folder: Path) -> None:
    """Remove old copies and what a crash left of unfinished ones, but no file that a person has named."""
    oldest_kept = sorted(folder.glob("????-??-??T*Z.db"))[-COPIES_KEPT:][0]
    for file in folder.glob("????-??-??T*Z.*"):
        if file < oldest_kept:
            file.unlink(missing_ok=True)
