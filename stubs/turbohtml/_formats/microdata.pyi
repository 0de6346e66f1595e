# Nothing here is for Python: see microdata.pxd.
