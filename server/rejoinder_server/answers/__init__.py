"""Answers to queries. Importing a module registers those in it."""

from rejoinder_server.answers import host, prep, simulation, table, tutorial
from rejoinder_server.answers.registry import answers

__all__ = ["answers", "host", "prep", "simulation", "table", "tutorial"]
