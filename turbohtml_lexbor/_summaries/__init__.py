"""A page's product, article, recipe and link preview. `schema` and `Document` are the public way to them."""
