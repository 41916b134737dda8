"""A table as a file of JSON Lines, and a table copied from a moment in another."""

from rejoinder_events.export.branch import Branch, branch_commands
from rejoinder_events.export.format import IMPORT_BYTES, ExportPart, ReadExport, UploadExport
from rejoinder_events.export.reader import ExportReader
from rejoinder_events.export.writer import ExportWriter, exported

__all__ = [
    "IMPORT_BYTES",
    "Branch",
    "ExportPart",
    "ExportReader",
    "ExportWriter",
    "ReadExport",
    "UploadExport",
    "branch_commands",
    "exported",
]
