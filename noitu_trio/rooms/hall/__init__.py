"""Where players find each other: public rooms, listed players, invitations and quick match."""
