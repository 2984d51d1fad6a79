"""The drain test, which holds `why`'s states to what becomes of each gang on a busy cluster.

playing.py     its IDs in `make conformance`
draw.py        a seeded random cluster, in no scheduler's terms
setups.py      the stages, and each scheduler's objects for such a cluster
run.py         builds the cluster beside the real programs, and drains it
corner.py      creates and clears a run's objects
members.py     which gang an object belongs to, and which gangs are whole
rest.py        tells when the programs have done all that they will
timers.py      runs their long timeouts out
blame.py       ends only the holders that an answer blames
recordings.py  what happened, in observed/drain/
scoring.py     today's answers beside what happened
page.py        the figures, for docs/compatibility.md and tests/conformance/README.md
"""
