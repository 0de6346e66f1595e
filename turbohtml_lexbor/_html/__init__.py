"""Layer 1: from bytes to a lexbor tree and the notes that the collectors start from."""
