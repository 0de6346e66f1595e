# Nothing here is for Python: see repair.pxd.
