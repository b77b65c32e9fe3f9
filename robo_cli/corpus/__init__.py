"""From paths, tables and Python values to clusters, and to summaries beside their clusters."""
