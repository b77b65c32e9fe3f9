"""Times robo beside its peers. Each part yields rows of the table in docs/speed.md."""
