"""`make bench`: gangkeeper's cost, beside baselines that are measured in the same run."""
