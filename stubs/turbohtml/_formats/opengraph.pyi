# Nothing here is for Python: see opengraph.pxd.
