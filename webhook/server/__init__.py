"""The HTTPS server that the API server calls, and what keeps it running."""
