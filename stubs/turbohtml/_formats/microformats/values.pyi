# Nothing here is for Python: see values.pxd.
