"""Whether pods fit the nodes, empty or as they are today."""
