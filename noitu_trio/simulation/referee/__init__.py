"""A second, plain statement of the protocol, which calls none of the server's rules.

Given the requests in the order that they arrived, it works out every message that each connection
is owed and the millisecond that it is owed at. The server must have sent just those.
"""

from noitu_trio.simulation.referee.verdict import Verdict, judge

__all__ = ["Verdict", "judge"]
