"""`python -m turbohtml_lexbor.extruct URL`."""

from .tool import main

if __name__ == "__main__":
    print(main())
