"""What an investigation waits for at each step, and what may be answered."""

from rejoinder_events.investigation.prompts import chase, days, meeting
from rejoinder_events.investigation.prompts.steps import choices, waits

__all__ = ["chase", "choices", "days", "meeting", "waits"]
