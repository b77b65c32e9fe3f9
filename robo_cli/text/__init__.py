"""From text to sentences, words and weights."""
