"""What a cluster must be told about gangkeeper: which requests to send it, and what it may read.

All of it derives from the registries in `webhook.config.catalog`, so a new kind or scheduler needs no
edit here. `make generate` writes the result into `manifests/`.
"""

NAME = "gangkeeper"
"""The name of the Service, the ClusterRole and both webhook configurations in the shipped manifests."""
WATCH_NAME = "gangkeeper-watch"
"""The name of the Deployment, the ServiceAccount, the roles and the Lease of `gangkeeper watch`."""
NAMESPACE = "gangkeeper-system"
