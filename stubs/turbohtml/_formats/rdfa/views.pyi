# Nothing here is for Python: see views.pxd.
