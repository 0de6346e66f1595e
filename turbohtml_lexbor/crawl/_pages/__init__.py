"""The second step: from bytes to pages. It covers compression, archives and HTTP bodies."""
