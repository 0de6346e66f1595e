"""The first step: from what a caller names to bytes. Files, lists of addresses and downloads."""
