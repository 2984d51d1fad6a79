"""From a job's shape to the plan of its gangs, with what the schedulers share."""
