"""Events to messages, for one viewer."""
