"""The rules of Rejoinder, with no I/O, no clock and no randomness of their own.

Importing the package registers every command, event and procedure.
"""

from rejoinder_events import bots, campaign, procedures, queries, simulation, table, tutorial

__all__ = ["bots", "campaign", "procedures", "queries", "simulation", "table", "tutorial"]
