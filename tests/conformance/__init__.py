"""Holds gangkeeper's verdicts to what real schedulers and operators do. README.md is the manual.

scenarios/     what is played, written with scenario.py, stages.py and build/
programs/      how each real program is started
live/          plays scenarios on a control plane, and writes observed/
replay.py      puts an observation's requests to today's engine
demands.py     what the answers are held to; known.yaml lists the exceptions
random_fit.py  plays the random jobs of random_families/, and counts what the node rules get wrong
drain/         drains random busy clusters, and counts what `why` gets wrong
report.py      the figures, in README.md and docs/compatibility.md
"""

from pathlib import Path

HERE = Path(__file__).parent
OBSERVED = HERE / "observed"

PLAY = "this-play"
"""A play's namespace, and part of the name of each cluster-wide object that it has to itself.

A running play has an ID in its place, so that many can share one cluster.
"""

JOB = "train"
"""The name that builders give the job under test."""

RIVAL = "rival"
"""What has this in its name, or its owner's, is another job. All else in a play is the job under test."""
