"""What is done with a run: storing it, opening it, and comparing its systems and metrics."""
