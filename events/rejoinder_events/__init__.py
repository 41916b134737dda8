"""The rules of Rejoinder, with no I/O, no clock and no randomness of their own.

Importing the package registers every command, event and procedure.
"""

from rejoinder_events import campaign, procedures, queries, table

__all__ = ["campaign", "procedures", "queries", "table"]
