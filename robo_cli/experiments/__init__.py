"""From a plan or from summaries to a run: the runner, and results on disk."""
