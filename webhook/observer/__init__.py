"""`gangkeeper watch`: diagnoses every gang all the time, and tells the answers in Events and metrics."""
