# Nothing here is for Python: see value.pxd.
