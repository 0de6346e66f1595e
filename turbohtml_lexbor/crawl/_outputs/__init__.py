"""The last step: from results to rows, and to files that are either whole or can be resumed."""
