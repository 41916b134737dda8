"""Investigation: days of asking around before a meeting, at the risk of being noticed."""
