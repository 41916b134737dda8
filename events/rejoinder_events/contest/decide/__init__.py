"""The rules of a contest. Numbers in comments are those of docs/contest.md."""

from rejoinder_events.contest.decide import closing, overrides, picks, reactions, rolls, setup, spending

__all__ = ["closing", "overrides", "picks", "reactions", "rolls", "setup", "spending"]
