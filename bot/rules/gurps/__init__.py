"""GURPS, fourth edition. Pages such as B420 are in the Basic Set."""
