"""From text to a price, date, duration or number. Knows nothing of pages."""
