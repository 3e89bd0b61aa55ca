"""One module for each GURPS hazard."""
