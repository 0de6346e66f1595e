# Nothing here is for Python: see implied.pxd.
