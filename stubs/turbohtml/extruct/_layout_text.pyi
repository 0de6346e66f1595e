# Nothing here is for Python: see _layout_text.pxd.
