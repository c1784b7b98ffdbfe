"""The cluster's back end: Redis 7 or Valkey, with one Lua script for each atomic step."""
