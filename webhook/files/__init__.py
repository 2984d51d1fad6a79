"""Reads manifests, saved objects and snapshots, and says what is wrong with them."""
