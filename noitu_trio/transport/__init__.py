"""One port: HTTP, the WebSocket upgrade, one session for each socket, and their limits."""
