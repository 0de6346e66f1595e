# Nothing here is for Python: see value_class.pxd.
