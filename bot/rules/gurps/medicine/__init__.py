"""Recovery from injury, with time or treatment (B424-B425)."""
