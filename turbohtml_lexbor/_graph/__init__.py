"""The store of statements that every linked-data format writes to, and its output as RDF."""
