# Nothing here is for Python: see serialize.pxd.
