# The paper's Figure 1: its six measures by MMR's lambda.
measure: [robo, levenshtein, wordorder, cosine, jaccard, jaro]
lambda: {from: 0, to: 1, step: 0.05}
k: 1.5
rouge-tokens: ascii
