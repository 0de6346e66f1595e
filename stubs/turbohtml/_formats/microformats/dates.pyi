# Nothing here is for Python: see dates.pxd.
