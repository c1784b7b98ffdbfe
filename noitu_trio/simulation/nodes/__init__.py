"""A cluster in the simulator: its store's model, its nodes, their faults and their checks."""
