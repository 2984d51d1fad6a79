"""`make demo`: five stories of admission, then `why`, then `watch`."""
