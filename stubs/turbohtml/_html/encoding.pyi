# Nothing here is for Python: see encoding.pxd.
