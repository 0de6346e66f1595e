# Nothing here is for Python: see _urljoin.pxd.
