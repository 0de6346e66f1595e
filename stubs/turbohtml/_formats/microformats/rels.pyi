# Nothing here is for Python: see rels.pxd.
