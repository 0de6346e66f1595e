"""Turn a page into a lexbor tree, and the index of it that the collectors start from."""
