"""Porter's stemmer (1980), in the two variants that ROUGE's tools use.

Both start from Porter's later revision of his algorithm. rouge-score uses NLTK's extensions of it.
ROUGE-1.5.5 makes step 4 three cuts in a row. Words are lower-case ASCII.

In Porter's terms, a stem's measure is the number of times that a consonant follows a vowel in it.
"""

cimport cython
from libc.string cimport memcmp, memcpy


@cython.final
cdef class Rules:
    """Suffixes and their replacements. Only the longest suffix that a word has is ever tried."""

    cdef list by_last_letter

    def __init__(self, **replacements):
        self.by_last_letter = [[] for _ in range(128)]
        for suffix in sorted(replacements, key=len, reverse=True):
            rule = suffix.encode(), replacements[suffix].encode()
            self.by_last_letter[ord(suffix[len(suffix) - 1])].append(rule)


cdef Rules PLURALS = Rules(sses="ss", ies="i", ss="ss", s="")
cdef Rules STEP_2 = Rules(
    ational="ate", tional="tion", enci="ence", anci="ance", izer="ize", bli="ble", alli="al",
    entli="ent", eli="e", ousli="ous", ization="ize", ation="ate", ator="ate", alism="al",
    iveness="ive", fulness="ful", ousness="ous", aliti="al", iviti="ive", biliti="ble", logi="log",
)
cdef Rules STEP_3 = Rules(icate="ic", ative="", alize="al", iciti="ic", ical="ic", ful="", ness="")
cdef Rules STEP_4 = Rules(
    **dict.fromkeys("al ance ence er ic able ible ant ement ou ism ate iti ous ive ize".split(), "")
)

cdef dict NLTK_IRREGULAR = {
    "sky": "sky", "skies": "sky", "dying": "die", "lying": "lie", "tying": "tie", "news": "news",
    "inning": "inning", "innings": "inning", "outing": "outing", "outings": "outing",
    "canning": "canning", "cannings": "canning", "howe": "howe", "proceed": "proceed",
    "exceed": "exceed", "succeed": "succeed",
}


cdef inline bint is_vowel(char letter, bint after_consonant) noexcept:
    return letter in b"aeiou" or (letter == c"y" and after_consonant)


@cython.final
cdef class Stemmer:
    """Holds one word at a time, and cuts it in place. No step makes it longer than it came."""

    cdef bytearray memory
    cdef char *letters
    cdef Py_ssize_t length
    cdef bint like_nltk

    cdef str stem(self, str word):
        if len(word) <= 2:
            return word
        if self.like_nltk and word in NLTK_IRREGULAR:
            return NLTK_IRREGULAR[word]
        self.memory = bytearray(word.encode("ascii"))
        self.letters, self.length = self.memory, len(word)
        self.cut_plural()
        self.cut_participle()
        self.turn_final_y()
        self.step_2()
        self.apply(STEP_3, 1)
        self.step_4()
        self.step_5()
        return self.letters[:self.length].decode("ascii")

    cdef bint ends(self, bytes suffix):
        cdef Py_ssize_t size = len(suffix)
        if size > self.length:
            return False
        return memcmp(self.letters + self.length - size, <const char *>suffix, size) == 0

    cdef bint is_consonant(self, Py_ssize_t position) noexcept:
        cdef bint consonant = False
        cdef Py_ssize_t at
        for at in range(position + 1):
            consonant = not is_vowel(self.letters[at], consonant)
        return consonant

    cdef bint has_vowel(self, Py_ssize_t length) noexcept:
        cdef Py_ssize_t at
        for at in range(length):
            if is_vowel(self.letters[at], at > 0):
                return True
        return False

    cdef Py_ssize_t measure(self, Py_ssize_t length) noexcept:
        cdef bint consonant = False, before
        cdef Py_ssize_t at, found = 0
        for at in range(length):
            before = consonant
            consonant = not is_vowel(self.letters[at], before)
            if at > 0 and consonant and not before:
                found += 1
        return found

    cdef bint is_short(self, Py_ssize_t length) noexcept:
        """Whether the stem has one syllable and a short vowel, as "hop" has and "hoop" has not."""
        if self.measure(length) != 1:
            return False
        if length == 2:
            return self.like_nltk
        return (
            self.is_consonant(length - 3)
            and not self.is_consonant(length - 2)
            and self.is_consonant(length - 1)
            and self.letters[length - 1] not in b"wxy"
        )

    cdef bint replace(self, bytes suffix, bytes replacement, int least_measure):
        """Replace the suffix if the stem's measure allows. Returns whether the word had it."""
        if not self.ends(suffix):
            return False
        cdef Py_ssize_t stem = self.length - len(suffix)
        if self.measure(stem) >= least_measure:
            memcpy(self.letters + stem, <const char *>replacement, len(replacement))
            self.length = stem + len(replacement)
        return True

    cdef bint apply(self, Rules rules, int least_measure):
        cdef int last = self.letters[self.length - 1]
        for suffix, replacement in <list>rules.by_last_letter[last]:
            if self.replace(suffix, replacement, least_measure):
                return True
        return False

    cdef void cut_plural(self):
        if self.like_nltk and self.length == 4 and self.replace(b"ies", b"ie", 0):
            return
        self.apply(PLURALS, 0)

    cdef void cut_participle(self):
        if self.like_nltk and self.replace(b"ied", b"ie" if self.length == 4 else b"i", 0):
            return
        if self.replace(b"eed", b"ee", 1):
            return
        if self.ends(b"ed") and self.has_vowel(self.length - 2):
            self.length -= 2
        elif self.ends(b"ing") and self.has_vowel(self.length - 3):
            self.length -= 3
        else:
            return
        cdef unsigned char last = self.letters[self.length - 1]
        cdef bint doubled = self.length > 1 and last == self.letters[self.length - 2]
        if doubled and self.is_consonant(self.length - 1):
            if last not in b"lsz":
                self.length -= 1
        elif self.ends(b"at") or self.ends(b"bl") or self.ends(b"iz") or self.is_short(self.length):
            self.replace(b"", b"e", 0)

    cdef void turn_final_y(self):
        cdef Py_ssize_t stem = self.length - 1
        cdef bint turns
        if self.ends(b"y"):
            if self.like_nltk:
                turns = stem > 1 and self.is_consonant(stem - 1)
            else:
                turns = self.has_vowel(stem)
            if turns:
                self.letters[stem] = c"i"

    cdef void step_2(self):
        if self.like_nltk:
            if self.replace(b"fulli", b"ful", 1):
                return
            # NLTK counts the "l" with the stem, so that "geology" loses its "y" as "ecology" does.
            if self.ends(b"logi"):
                self.replace(b"ogi", b"og", 1)
                return
            self.replace(b"alli", b"al", 1)
        self.apply(STEP_2, 1)

    cdef void step_4(self):
        if self.apply(STEP_4, 2) and self.like_nltk:
            return
        if self.replace(b"ment", b"", 2) and self.like_nltk:
            return
        if self.ends(b"sion") or self.ends(b"tion"):
            self.replace(b"ion", b"", 2)
        else:
            self.replace(b"ent", b"", 2)

    cdef void step_5(self):
        if self.ends(b"e") and not self.is_short(self.length - 1):
            self.replace(b"e", b"", 1)
        if self.ends(b"ll") and self.measure(self.length) > 1:
            self.length -= 1


def porter_stems(words, *, bint like_nltk):
    """The stem of each word, by NLTK's default variant or else by ROUGE-1.5.5's."""
    cdef Stemmer stemmer = Stemmer()
    stemmer.like_nltk = like_nltk
    return [stemmer.stem(word) for word in words]
