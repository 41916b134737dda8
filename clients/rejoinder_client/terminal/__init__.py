"""The terminal client, which `rejoinder play` opens."""
