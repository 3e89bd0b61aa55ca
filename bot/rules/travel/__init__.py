"""Weather and journeys, as far as they are alike in every game. Each game has its own subclass of the two timers."""
