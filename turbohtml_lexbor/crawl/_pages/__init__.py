"""The second step: from bytes to pages. Compression, archives and HTTP bodies."""
