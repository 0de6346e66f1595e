"""Tables of facts, each generated from its source by a script in `scripts/`, and loaded on first use."""
