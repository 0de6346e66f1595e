# Nothing here is for Python: see sniff.pxd.
