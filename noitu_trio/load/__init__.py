"""Many players at once, on a schedule, against a real server. See docs/hosting.md."""

from noitu_trio.load.crowd import Crowd, LoadError, open_crowd
from noitu_trio.load.plan import Plan
from noitu_trio.load.report import Report

__all__ = ["Crowd", "LoadError", "Plan", "Report", "open_crowd"]
