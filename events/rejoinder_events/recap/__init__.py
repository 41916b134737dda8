"""The story of a session: its chapters, charts, turning points and recap, made from events alone."""

from rejoinder_events.recap import afterwords, queries, webhook

__all__ = ["afterwords", "queries", "webhook"]
