"""Clients of a Rejoinder table."""
