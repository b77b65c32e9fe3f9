"""A module for each method, with `select(pool, settings)`."""
