# Nothing here is for Python: see arena.pxd.
