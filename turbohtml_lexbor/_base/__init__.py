"""Layer 0: memory, text spans, URLs, limits, errors and records. Knows nothing of HTML."""
