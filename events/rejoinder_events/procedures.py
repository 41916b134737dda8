"""The procedures that a scene can follow. Importing one registers it."""

from rejoinder_events import investigation, manipulation

__all__ = ["investigation", "manipulation"]
