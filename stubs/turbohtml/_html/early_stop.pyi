# Nothing here is for Python: see early_stop.pxd.
