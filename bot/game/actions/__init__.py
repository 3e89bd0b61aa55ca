"""What users do to a table, as opposed to what the rules do to characters."""
