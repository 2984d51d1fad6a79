"""`make demo`: the five stories, without gangkeeper and with it."""
