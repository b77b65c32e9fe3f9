"""Each measure as its definition reads, with no thought for speed. `w` gives a word's weight."""

import math


def algorithm_1(p1, p2, w, k=1.5, swaps=False, remoteness=lambda a, b: 1):
    """The paper's Algorithm 1, line for line, with the two options that robo adds."""
    lev = [[0.0] * (len(p2) + 1) for _ in range(len(p1) + 1)]
    for i in range(1, len(p1) + 1):
        lev[i][0] = lev[i - 1][0] + w(p1[i - 1])
    for j in range(1, len(p2) + 1):
        lev[0][j] = lev[0][j - 1] + w(p2[j - 1])
    for i in range(1, len(p1) + 1):
        for j in range(1, len(p2) + 1):
            a, b = p1[i - 1], p2[j - 1]
            cost = 0 if a == b else (w(a) + w(b)) / 2 * remoteness(a, b)
            lev[i][j] = min(
                lev[i - 1][j] + w(a), lev[i][j - 1] + w(b), lev[i - 1][j - 1] + k * cost
            )
            if swaps and i > 1 and j > 1 and a == p2[j - 2] and p1[i - 2] == b:
                lev[i][j] = min(lev[i][j], lev[i - 2][j - 2] + k * cost)
    return lev[-1][-1]


def robo(p, q, w, k=1.5, **options):
    return 1 - algorithm_1(p, q, w, k, **options) / sum(map(w, [*p, *q]))


def _vectors(p, q, value):
    words = list({*p, *q})
    return [value(p, word) for word in words], [value(q, word) for word in words]


def cosine(p, q, w):
    x, y = _vectors(p, q, lambda sentence, word: sentence.count(word) * w(word))
    return sum(a * b for a, b in zip(x, y, strict=True)) / math.hypot(*x) / math.hypot(*y)


def jaccard(p, q, w):
    x, y = _vectors(p, q, lambda sentence, word: sentence.count(word) * w(word))
    return sum(map(min, x, y)) / sum(map(max, x, y))


def wordorder(p, q, w):
    x, y = _vectors(p, q, lambda s, word: (s.index(word) + 1) * w(word) if word in s else 0)
    return 1 - math.dist(x, y) / math.dist(x, [-value for value in y])


def jaro(p, q, w):
    window, ours, theirs = max(max(len(p), len(q)) // 2 - 1, 0), [], []
    for i, word in enumerate(p):
        for j in range(max(0, i - window), min(len(q), i + window + 1)):
            if q[j] == word and j not in theirs:
                ours.append(i)
                theirs.append(j)
                break
    if not ours:
        return 0
    pairs = [(p[i], q[j]) for i, j in zip(ours, sorted(theirs), strict=True)]
    x, y = sum(w(a) for a, _ in pairs), sum(w(b) for _, b in pairs)
    t = sum((w(a) + w(b)) / 2 for a, b in pairs if a != b) / 2
    return (x / sum(map(w, p)) + y / sum(map(w, q)) + 1 - 2 * t / (x + y)) / 3


def jaro_winkler(p, q, w):
    prefix = max(n for n in range(min(4, len(p), len(q)) + 1) if p[:n] == q[:n])
    return jaro(p, q, w) + 0.1 * prefix * (1 - jaro(p, q, w))


def smith_waterman(p, q, w):
    """Tries every length of gap, where Gotoh's recurrence keeps a running best."""

    def gap(words):
        return w(words[0]) + sum(map(w, words[1:])) / 2

    h = [[0.0] * (len(q) + 1) for _ in range(len(p) + 1)]
    for i, a in enumerate(p, 1):
        for j, b in enumerate(q, 1):
            h[i][j] = max(
                0,
                h[i - 1][j - 1] + (w(a) if a == b else -(w(a) + w(b)) / 2),
                *(h[start][j] - gap(p[start:i]) for start in range(i)),
                *(h[i][start] - gap(q[start:j]) for start in range(j)),
            )
    return max(map(max, h)) / min(sum(map(w, p)), sum(map(w, q)))


_DEFINITIONS = {
    "levenshtein": lambda p, q, w: robo(p, q, w, 1),
    "damerau": lambda p, q, w: robo(p, q, w, 1, swaps=True),
    "cosine": cosine,
    "jaccard": jaccard,
    "wordorder": wordorder,
    "jaro": jaro,
    "jaro-winkler": jaro_winkler,
    "smith-waterman": smith_waterman,
}


def similarity(measure, p, q, w, k=1.5):
    if not p or not q:
        return float(not p and not q)
    return robo(p, q, w, k) if measure == "robo" else _DEFINITIONS[measure](p, q, w)
