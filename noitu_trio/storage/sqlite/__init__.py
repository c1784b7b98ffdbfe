"""The default back end: one SQLite file in the data folder."""
