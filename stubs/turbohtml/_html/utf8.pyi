# Nothing here is for Python: see utf8.pxd.
