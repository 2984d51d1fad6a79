"""`decide(request, view, policy)`, the one pure function behind the server, `check` and `audit`."""
