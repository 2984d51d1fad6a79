"""What `check`, `audit` and `why` do, apart from their flags and their output."""
