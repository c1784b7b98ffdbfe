"""The lobby and the game as plain state and transitions.

Nothing here reads a clock, draws a random number or does I/O. A request is judged by a function
that returns a refusal or nothing; what is allowed becomes an event, which carries its time, its
draws and the dictionary's facts. So live play, recovery and replay all run the same code.
"""
