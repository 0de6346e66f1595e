"""`python -m turbohtml_lexbor`."""

from .cli import main

if __name__ == "__main__":
    raise SystemExit(main())
