"""Tests on a real Redis, which they start: `nox -s redis`."""
