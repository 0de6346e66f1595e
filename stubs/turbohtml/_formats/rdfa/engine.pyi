# Nothing here is for Python: see engine.pxd.
