import json
import random
import tracemalloc

import pytest
from helpers import ARTICLES, csv_rows, write, write_all

import robo_cli
from robo_cli.pairs import groups, matching, search

FERRY = [
    "The ferry will stop running in March after inspectors found cracks in its hull.",
    "The harbour board said that repairs would cost two million pounds.",
    "A bus will replace it until the work is finished.",
]
OTHER = ["Bakers across town sold out before noon.", "Nobody expected snow so early this year."]
SIGNS = [
    ("The freezer was at -18 degrees all night.", "The freezer was at 18 degrees all night."),
    ("We need a C++ developer for the team.", "We need a C# developer for the team."),
    ("The ticket costs $40 on board.", "The ticket costs €40 on board."),
    ("Keep the dose < 5 mg a day.", "Keep the dose > 5 mg a day."),
    ("Prices rose by 5% over the year.", "Prices rose by 5 over the year."),
]


def found(robo, *arguments):
    return json.loads(robo("match", *arguments, "--format=json").stdout)


def places(pair):
    return [(p["start_a"], p["end_a"], p["start_b"], p["end_b"]) for p in pair["passages"]]


def test_within_and_across(robo):
    copied = ARTICLES[1].splitlines()[2]
    write_all("news", ARTICLES)
    write("news/essay.txt", f"Voici mon devoir du soir. {copied.replace('peu après', 'après')}")
    [within] = csv_rows(robo("match", "news", "--format=csv").stdout)
    [across] = found(robo, "news/essay.txt", "news")
    assert (within["file_a"], within["position_a"], within["text_a"]) == ("news/1.txt", "3", copied)
    assert (across["file_a"], across["position_a"]) == ("news/essay.txt", 2)
    assert (across["file_b"], across["position_b"]) == ("news/1.txt", 3)
    assert len(robo("match", "news", "--threshold=0.3", "--top=3").stdout.splitlines()) == 6
    assert "lower --threshold" in robo("match", "news", "--threshold=1").stderr
    assert found(robo, "news", "--threshold=1") == []
    assert "from 0 to 1" in robo.error("match", "news", "--threshold=80")


@pytest.mark.parametrize(("a", "b"), SIGNS)
def test_signs_count(robo, a, b):
    write("signs.txt", f"{a}\n{b}\n{a}\n")
    [pair] = found(robo, "signs.txt", "--threshold=1")
    assert (pair["position_a"], pair["position_b"]) == (1, 3)
    assert robo_cli.match([a, b], threshold=1) == []
    assert robo_cli.distance(a, b) > 0 and robo_cli.align(a, b).similarity < 1
    assert robo_cli.similarity(a, b) < 1 and robo_cli.similarity_matrix([a], [b]) < 1


def test_a_folder_of_references_is_searched_too(robo):
    write("dup/essay.txt", FERRY[0])
    write("dup/references/source.txt", FERRY[0])
    assert [pair["file_b"] for pair in found(robo, "dup")] == ["dup/references/source.txt"]


def test_a_copy_is_found_in_a_line_of_two_sentences(robo):
    write("source.txt", "\n".join([OTHER[0], " ".join(FERRY[:2]), FERRY[2], OTHER[1]] * 3))
    assert robo("match", write("essay.txt", FERRY[0]), "source.txt").stdout.startswith("1.000")


def test_fragments_are_left_out_without_changing_scores_or_positions(robo):
    fragments = "0\n\n0\n\nAdvertisement\n\n12 34 56 78 90\n\nAll rights reserved.\n\n"
    write_all("pages", [fragments + FERRY[0], fragments + FERRY[0].replace("in M", "in early M")])
    [pair] = found(robo, "pages")
    assert pair["position_a"] == 6 and pair == found(robo, "pages", "--min-words=0")[-1]
    assert "(10 of 12 sentences)" in robo("match", "pages").stderr
    assert len(found(robo, "pages", "--min-words=3")) == 2
    assert "--min-words 0" in robo.error("match", "pages", write("cells.txt", fragments))
    assert "no sentence was found in marks" in robo.error("match", "pages", write("marks", "!!!"))


def test_the_rows_of_a_table_are_documents(robo):
    write("t.csv", f"id,text,note\nx,{FERRY[0]},{OTHER[0]}\ny,{FERRY[0]},{OTHER[1]}\n")
    [pair] = found(robo, "t.csv", "--column=text")
    assert (pair["file_a"], pair["file_b"]) == ("t.csv#x", "t.csv#y")
    assert "--column" in robo.error("match", write("a.txt", FERRY[0]), "--column=text")


def test_stems_find_their_vectors(robo):
    write(
        "a.txt", "Those were happy days.\nThose were merry days.\nHappiness never lasts for long."
    )
    write("v.vec", "happy 1 0\nmerry 1 0\nmerry 0 1\nhappiness 0 1\n")
    assert found(robo, "a.txt", "--vectors=v.vec", "--stem", "--language=en")[0]["score"] == 1


def test_options_are_honoured_or_get_an_answer(robo):
    write("a.txt", "The dog bit the man.\nThe man bit the dog.")
    assert found(robo, "a.txt") == [] and len(found(robo, "a.txt", "--measure=cosine")) == 1
    assert found(robo, "a.txt", "--k=0.5", "--idf=none")[0]["score"] == pytest.approx(0.9)
    assert "--k has no effect" in robo("match", "a.txt", "--measure=cosine", "--k=2").stderr
    assert "replace words" in robo.error("match", "a.txt", "--measure=cosine", "--vectors=v")
    assert "two files" in robo.error("match", "a.txt", "--by=document")
    assert "workers" in robo.error("match", "a.txt", "--workers=0")


def test_only_a_perfect_score_shows_as_one(robo):
    words = " ".join(f"w{n}" for n in range(1_500))
    write_all("long", [words, f"{words} more"])
    assert robo("match", "long", "--idf=none").stdout.startswith("0.999 ")


@pytest.mark.parametrize("by", ["sentence", "document"])
@pytest.mark.parametrize("style", ["text", "csv", "json"])
def test_text_stays_text(robo, by, style):
    write_all("a", ["=SUM(1) is what the \u202e cell said."] * 2)
    output = robo("match", "a", f"--by={by}", f"--format={style}").stdout
    assert "\u202e" not in output and ",=" not in output and "cell said" in output


def test_by_document_gives_shares_and_merged_passages(robo):
    write("a.txt", " ".join([OTHER[0], FERRY[0], "Advertisement.", FERRY[1], FERRY[2]]))
    write("b.txt", " ".join([FERRY[2], OTHER[1], FERRY[0], FERRY[1].replace("that ", "")]))
    [pair] = found(robo, "a.txt", "b.txt", "--by=document")
    assert (pair["share_a"], pair["share_b"]) == (35 / 42, 34 / 41)
    assert places(pair) == [(2, 4, 3, 4), (5, 5, 1, 1)]
    assert pair["passages"][0]["text_a"] == f"{FERRY[0]} Advertisement. {FERRY[1]}"
    scores = [sentence["score"] for sentence in found(robo, "a.txt", "b.txt")]
    assert [passage["score"] for passage in pair["passages"]] == [(1 + scores[-1]) / 2, 1]
    lines = robo("match", "a.txt", "b.txt", "--by=document").stdout.splitlines()
    assert lines[0] == "a.txt (83% reused) and b.txt (83% reused)" and "sentences 2-4" in lines[1]
    rows = csv_rows(robo("match", "a.txt", "b.txt", "--by=document", "--format=csv").stdout)
    assert [(row["file_b"], row["start_a"]) for row in rows] == [("b.txt", "2"), ("b.txt", "5")]


def test_documents_come_by_their_larger_share(robo):
    write_all("d", [" ".join(FERRY + OTHER), f"{FERRY[0]} Two swans flew over it.", OTHER[1]])
    ranked = found(robo, "d", "--by=document")
    assert [pair["file_b"] for pair in ranked] == ["d/2.txt", "d/1.txt"]
    assert found(robo, "d", "--by=document", "--top=1") == ranked[:1]


def test_a_repeated_sentence_does_not_break_a_passage(robo):
    text = " ".join([FERRY[0], FERRY[1], FERRY[0], FERRY[2]])
    write_all("d", [text, f"{text} {OTHER[0]} {FERRY[1]}"])
    [pair] = found(robo, "d", "--by=document")
    assert pair["share_a"] == 1 and places(pair) == [(1, 4, 1, 4), (2, 2, 6, 6)]


def test_a_passage_shows_the_closest_sentence(robo):
    write_all("d", [FERRY[0], f"{FERRY[0].replace('in M', 'in early M')} {OTHER[0]} {FERRY[0]}"])
    [pair] = found(robo, "d", "--by=document", "--threshold=0.5")
    assert [(p["start_b"], p["score"] == 1) for p in pair["passages"]] == [(1, False), (3, True)]


def test_of_two_equally_close_sentences_a_passage_takes_the_earlier(robo):
    write_all("d", ["a b c d e f.\ng h i j k l.", "a b c d e x.\ng h i j k l.\na b c d e y."])
    [pair] = found(robo, "d", "--by=document", "--idf=none", "--sentences=lines")
    assert places(pair) == [(1, 2, 1, 2), (1, 1, 3, 3)]


@pytest.mark.parametrize("measure", ["robo", "cosine"])
@pytest.mark.parametrize("paths", [["d"], ["d/1.txt", "d"], ["d", "d/1.txt"]], ids=" ".join)
def test_by_document_agrees_with_the_pairs_of_sentences(robo, paths, measure):
    chance = random.Random(0)
    lines = [" ".join(chance.choices("abcdefgh", k=chance.randint(4, 6))) for _ in range(25)]
    texts = [chance.choices(lines, k=chance.randint(1, 9)) for _ in range(8)]
    write_all("d", map("\n".join, texts))
    options = *paths, f"--measure={measure}", "--sentences=lines"
    expected = {}
    for pair in found(robo, *options):
        if pair["file_a"] != pair["file_b"]:
            sides = expected.setdefault((pair["file_a"], pair["file_b"]), {"a": set(), "b": set()})
            for side, positions in sides.items():
                positions.add(pair[f"position_{side}"])
    pairs = found(robo, *options, "--by=document")
    assert len(pairs) == len(expected) > 3
    for pair in pairs:
        for side, positions in expected[pair["file_a"], pair["file_b"]].items():
            spans = (range(p[f"start_{side}"], p[f"end_{side}"] + 1) for p in pair["passages"])
            assert set().union(*spans) == positions
            sizes = [len(line.split()) for line in texts[int(pair[f"file_{side}"][2])]]
            assert pair[f"share_{side}"] == sum(sizes[n - 1] for n in positions) / sum(sizes)


@pytest.mark.parametrize("top", [None, 7, 400])
@pytest.mark.parametrize("measure", ["robo", "cosine"])
def test_small_tiles_and_pruning_for_the_top_change_no_order(monkeypatch, measure, top):
    chance = random.Random(1)
    lines = [chance.choices("abcd", k=4) for _ in range(120)]
    expected = robo_cli.match(lines, measure=measure, threshold=0.6)
    assert len(expected) > 800
    assert expected == sorted(expected, key=lambda pair: (-pair.score, pair.query, pair.choice))
    monkeypatch.setattr(search, "_PAIRS_AT_ONCE", 300)
    monkeypatch.setattr(search, "_MAX_VISITS", 50)
    monkeypatch.setattr(search, "_SIDE", 10)
    assert robo_cli.match(lines, measure=measure, threshold=0.6, top=top) == expected[:top]


def test_a_score_that_float32_rounds_down_still_reaches_the_threshold():
    chance = random.Random(2)
    weights = {word: chance.uniform(0.1, 9) for word in "abcdef"}
    for _ in range(100):
        pair = [chance.choices("abcdef", k=40) for _ in range(2)]
        score = robo_cli.similarity(*pair, measure="smith-waterman", weights=weights)
        assert robo_cli.match(pair, measure="smith-waterman", weights=weights, threshold=score)


def test_ones_own_measure_may_pass_one(monkeypatch):
    monkeypatch.setattr(search, "_PAIRS_AT_ONCE", 4)
    monkeypatch.setattr(search, "_SIDE", 4)
    lines = [["a"]] * 20 + [["b"]] * 2
    best = robo_cli.match(lines, measure=lambda a, b: 1 + (a == b == ["b"]), top=1)
    assert best == [(20, 21, 2)]


def test_an_early_end_keeps_the_earliest_ties(monkeypatch):
    monkeypatch.setattr(search, "_PAIRS_AT_ONCE", 2)
    found = [(3, search.pair_array(pairs)) for pairs in ([(1, 3, 8), (1, 3, 9)], [(1, 3, 4)])]
    assert list(search.best_first(found, 1, 10, highest_score=1)) == [(1, 3, 4)]


def test_with_a_top_memory_does_not_grow_with_the_pairs():
    def peak(count):
        found = [(0, search.pair_array([(0.5, 0, n) for n in range(50_000)]))] * count
        tracemalloc.start()
        assert next(search.best_first(found, 10, 10**9, 1)) == (0.5, 0, 0)
        _, most = tracemalloc.get_traced_memory()
        tracemalloc.stop()
        return most

    assert peak(60) < 1.1 * peak(15)


def test_too_many_pairs_are_refused_before_any_is_printed(robo, monkeypatch):
    write("flood.txt", f"{FERRY[0]}\n" * 7_000)
    assert "--top" in robo.error("match", "flood.txt", "--format=csv")
    assert len(found(robo, "flood.txt", "--top=2")) == 2
    assert len(found(robo, "flood.txt", write("b.txt", FERRY[0]))) == 7_000
    assert found(robo, "flood.txt", "b.txt", "--by=document")[0]["share_a"] == 1
    monkeypatch.setattr(groups, "MAX_PAIRS", 2)
    write("close.txt", "\n".join(f"{FERRY[0][:-1]} {n}." for n in range(3)))
    assert "over 2 pairs" in robo.error("match", "close.txt", "--idf=none", "--format=json")
    monkeypatch.setattr(matching, "MAX_MATCHES", 2)
    with pytest.raises(robo_cli.RoboError, match="over 2 pairs"):
        robo_cli.match(["a"] * 3)
