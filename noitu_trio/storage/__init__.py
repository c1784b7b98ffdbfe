"""What the server keeps: room logs, finished games, profiles, words and operators' orders.

A back end implements `backend.py` and nothing more. The other modules say what is kept on it.
"""

FORMAT_VERSION = 1
