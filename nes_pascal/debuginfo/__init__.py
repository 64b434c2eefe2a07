"""What the compiler and the link record for debuggers, game tests, the player and the report."""
