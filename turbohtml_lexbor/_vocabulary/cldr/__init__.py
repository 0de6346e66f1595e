"""Tables from the Unicode CLDR, which scripts/cldr.py generates. Each is a module, so that it loads when needed."""
