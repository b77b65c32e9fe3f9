"""From tables, line files, folders and lists to an `Input`, and the join that aligns inputs."""
