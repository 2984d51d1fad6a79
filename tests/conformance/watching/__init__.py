"""The drain test with `gangkeeper watch` beside it. Its Events are held to what becomes of each gang.

playing.py    its IDs in `make conformance`, and one run
recorded.py   what each gang was told, in observed/watching/, and how that is judged
"""
