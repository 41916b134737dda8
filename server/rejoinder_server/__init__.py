"""Sockets, rooms, stores and the command line."""
