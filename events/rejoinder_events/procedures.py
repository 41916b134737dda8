"""The procedures that a scene can follow. Importing one registers it."""

from rejoinder_events import contest, investigation, manipulation

__all__ = ["contest", "investigation", "manipulation"]
