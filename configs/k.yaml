# The paper's Figure 2: ROBO by the cost of a replacement.
measure: robo
k: {from: 0.1, to: 2.0, step: 0.1}
lambda: 0.8
rouge-tokens: ascii
