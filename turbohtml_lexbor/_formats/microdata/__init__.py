"""Microdata, as items and as statements."""
