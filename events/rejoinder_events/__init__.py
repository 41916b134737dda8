"""The pure core: rules, events and views, with no I/O, no clock and no global randomness."""
