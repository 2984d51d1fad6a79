"""Judges manifests and stored objects without a webhook call, and reports what it finds."""
