"""What follows from an object and its surroundings: its owners, groups, queues and inherited class.

Rules and mutations both ask here, so a warning and an injection can't disagree.
"""
