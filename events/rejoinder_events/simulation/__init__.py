"""Playing one scene thousands of times with bots, on the same `decide` as a live table."""

from rejoinder_events.simulation import trial

__all__ = ["trial"]
