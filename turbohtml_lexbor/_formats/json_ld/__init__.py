"""JSON-LD: finding the blocks, decoding them, and repairing those that need it."""
