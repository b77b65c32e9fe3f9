# Does the paper hold elsewhere? Its six measures and its sweep of k, on five corpora.
# Install each corpus with `robo corpus add`. ROUGE counts whole words, as Vietnamese needs.
corpus: [rpm2, multinews, opinosis, cstnews, vietnamese-mds]
measure: [robo, levenshtein, wordorder, cosine, jaccard, jaro]
k: {from: 0.1, to: 2.0, step: 0.1}
lambda: 0.8
