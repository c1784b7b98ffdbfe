"""`python -m noitu_trio`."""

from noitu_trio.cli import main

if __name__ == "__main__":
    main()
