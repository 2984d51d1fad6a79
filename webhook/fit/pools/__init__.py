"""Nodes that could exist: Karpenter's pools, and Cluster Autoscaler's groups."""
