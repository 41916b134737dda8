"""What a manipulation waits for at each step, and what may be answered."""

from rejoinder_events.manipulation.prompts import actions, judging, outcomes
from rejoinder_events.manipulation.prompts.steps import choices, waits

__all__ = ["actions", "choices", "judging", "outcomes", "waits"]
