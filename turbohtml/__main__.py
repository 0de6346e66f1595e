"""`python -m turbohtml`."""

from turbohtml.cli import main

if __name__ == "__main__":
    raise SystemExit(main())
