# Nothing here is for Python: see names.pxd.
