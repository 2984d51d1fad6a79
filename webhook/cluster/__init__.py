"""The cluster as gangkeeper sees it: watches, and live reads for what they can't vouch for."""
