"""The product summary: what the metadata declares, what the shop shows, and the choice between them."""
