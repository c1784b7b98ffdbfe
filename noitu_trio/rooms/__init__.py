"""The trio shell around the rules: sessions, the hub, and a nursery for each room.

A request is a plain synchronous call. It runs the timers that are due, applies a rule, journals
the result and posts the messages, with no `await` in between, so nothing interleaves.
"""
