# Nothing here is for Python: see table.pxd.
