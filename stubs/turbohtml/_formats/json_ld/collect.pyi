# Nothing here is for Python: see collect.pxd.
