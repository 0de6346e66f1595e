"""What a reader sees of a page. One walk gathers and describes it, and the summaries choose from that."""
