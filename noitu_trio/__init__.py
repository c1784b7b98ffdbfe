"""A server and browser client for nối từ, the Vietnamese word-chain game."""

__version__ = "0.1.0"
