"""What gangkeeper is set up with: the catalog that it ships, and the reader of the policy file."""
