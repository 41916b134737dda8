"""The procedures that a scene can follow. Importing one registers it."""

from rejoinder_events import manipulation

__all__ = ["manipulation"]
