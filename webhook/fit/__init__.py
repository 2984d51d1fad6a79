"""Whether a demand fits a supply: nodes, quotas and trees of queues.

Rules ask it of the empty cluster, and put a `Never` into words. Diagnosis asks it of today's cluster,
with some holders taken away.
"""
