"""What a contest waits for at each step, and what may be answered."""

from rejoinder_events.contest.prompts.steps import choices, waits

__all__ = ["choices", "waits"]
