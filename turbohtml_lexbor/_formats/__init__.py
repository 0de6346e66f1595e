"""Layer 2: one collector for each format. None imports another."""
