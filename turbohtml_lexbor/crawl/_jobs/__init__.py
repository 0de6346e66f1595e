"""The third step: from pages to results of one kind, on threads."""
