# Nothing here is for Python: see dublin_core.pxd.
