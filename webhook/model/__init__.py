"""Plain frozen data: what gangkeeper knows about objects, apart from how each API spells it."""
