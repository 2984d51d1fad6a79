"""What is known of a cluster: its records, their indexes, and one decision's lookups."""
