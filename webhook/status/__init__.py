"""What a scheduler's status reader is given, and what it answers with."""
