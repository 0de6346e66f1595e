"""`python -m turbohtml.extruct URL`."""

from turbohtml.extruct.tool import main

if __name__ == "__main__":
    print(main())
