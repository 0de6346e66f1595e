# Nothing here is for Python: see _soup_text.pxd.
