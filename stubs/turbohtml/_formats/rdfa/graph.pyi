# Nothing here is for Python: see graph.pxd.
