# Nothing here is for Python: see walk.pxd.
