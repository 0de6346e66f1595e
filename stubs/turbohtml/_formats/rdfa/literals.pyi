# Nothing here is for Python: see literals.pxd.
