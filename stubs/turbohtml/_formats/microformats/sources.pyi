# Nothing here is for Python: see sources.pxd.
