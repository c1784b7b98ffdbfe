"""Several nodes as one server. See docs/cluster.md.

A session stays on the node that has its socket, and a room runs on one node. When those differ, the
room's node keeps a stand-in for the session. Nodes write to each other through the store, in the
same fenced step as the journal, so a letter never tells of a change that the store lacks.
"""
