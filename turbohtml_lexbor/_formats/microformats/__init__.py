"""Microformats2 parsing, with classic microformats."""
