"""What a seat can ask of its room, through `Hold.ask`.

Each function is one whole event. It returns the refusal that its sender should hear, if any, and
expects that the room has caught up to *now*.
"""
