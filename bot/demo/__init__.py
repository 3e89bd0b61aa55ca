"""The practice table: the real bot and a real database, in a browser, with no Discord account."""
