# Nothing here is for Python: see text.pxd.
