"""gangkeeper: admission for gang-scheduled Kubernetes jobs."""
