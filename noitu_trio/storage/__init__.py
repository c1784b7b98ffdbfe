"""What the server keeps in its data folder: room logs, finished games and word reports."""
