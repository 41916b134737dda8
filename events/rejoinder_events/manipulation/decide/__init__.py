"""The rules of a manipulation. Numbers in comments are those of docs/manipulation.md."""

from rejoinder_events.manipulation.decide import bargains, exchange, narrative, overrides, rolls, setup, turns

__all__ = ["bargains", "exchange", "narrative", "overrides", "rolls", "setup", "turns"]
