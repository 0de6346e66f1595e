"""RDFa: one engine that makes statements, and the two views of them."""
