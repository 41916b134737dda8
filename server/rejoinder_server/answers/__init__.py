"""Answers to queries. Importing a module registers those in it."""

from rejoinder_server.answers import host, prep, table
from rejoinder_server.answers.registry import answers

__all__ = ["answers", "host", "prep", "table"]
