"""From JSON and its context to the expanded document."""
