"""Answers to queries. Importing a module registers those in it."""

from rejoinder_server.answers import copies, host, prep, replay, simulation, table, tutorial
from rejoinder_server.answers.registry import answers

__all__ = ["answers", "copies", "host", "prep", "replay", "simulation", "table", "tutorial"]
