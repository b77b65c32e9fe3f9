"""Cosine to the cluster's summed tf-idf vector, then MMR."""

from robo_cli.settings import Settings
from robo_cli.summarizers.mmr import mmr
from robo_cli.summarizers.pool import Pool, Selection


def select(pool: Pool, settings: Settings) -> Selection:
    return mmr(pool, pool.centroid_similarity, settings)
