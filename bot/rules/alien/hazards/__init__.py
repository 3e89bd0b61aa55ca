"""One module for each ALIEN hazard."""
