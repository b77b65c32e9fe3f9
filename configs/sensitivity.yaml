# Do the paper's claims depend on what it leaves open?
measure: [robo, levenshtein, wordorder, cosine, jaccard, jaro]
stop-words: [drop, broad, keep]
stem: [true, false]
idf: [sentences, documents, corpus, none]
lambda: 0.8
rouge-tokens: ascii
