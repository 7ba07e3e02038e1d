"""`python -m gridlib` is the `gridlib` command."""

import sys

from gridlib.cli import main

if __name__ == "__main__":
    sys.exit(main())
