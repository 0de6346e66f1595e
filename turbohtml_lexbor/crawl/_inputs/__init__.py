"""The first step: from what a caller names to bytes. It covers files, lists of URLs and downloads."""
