"""The rules of an investigation. Numbers in comments are those of docs/investigation.md."""

from rejoinder_events.investigation.decide import chase, days, fight, meeting, overrides, setup, visits

__all__ = ["chase", "days", "fight", "meeting", "overrides", "setup", "visits"]
