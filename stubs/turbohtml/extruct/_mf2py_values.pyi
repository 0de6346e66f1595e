# Nothing here is for Python: see _mf2py_values.pxd.
