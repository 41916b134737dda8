"""Machine players. A bot is shown a seat's view and returns one of its choices, so it knows no rule."""

from rejoinder_events.bots import handover

__all__ = ["handover"]
