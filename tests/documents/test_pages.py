import json
from html import escape
from pathlib import Path

import pytest
from helpers import ARTICLES, write
from saved_as import (
    BODY,
    FERRY,
    LINES,
    PARAGRAPHS,
    TITLE,
    documents_at,
    paragraphs_of,
    sentences_of,
)

MENU = "<nav>" + "".join(f"<a href=/{n}>Section number {n}</a>" for n in range(10)) + "</nav>"
NEWS = list(dict.fromkeys(line for text in ARTICLES for line in text.splitlines()[1:]))


def as_html(texts):
    return "".join(f"<p>{escape(text)}</p>" for text in texts)


def page(body):
    footer = "<footer><p>All rights are reserved by the publisher.</p></footer>"
    return write("a.html", f"<!doctype html><html><body>{MENU}{body}{footer}</body></html>")


@pytest.mark.parametrize("container", ["article", "main"])
def test_a_saved_page(container):
    body = "".join(f"<p>{escape(text)}</p>" for text in PARAGRAPHS)
    body = body.replace("préfecture", "<a href=x>préfecture</a>").replace(" à ", " à\t\n")
    page = (
        "<!DOCTYPE html><html><head><meta charset='windows-1252'><title>Site</title>"
        "<style>p{}</style></head>"
        "<body><header>Le Journal</header><nav><a href=/>Accueil du site</a></nav>"
        "<div class=menu><ul>"
        "<li><a href=/a>Sports et loisirs</a><li><a href=/b>Météo du jour</a></ul></div>"
        f"<{container}><h1>{TITLE}</h1>{body}<pre><code>x = 1</code></pre></{container}>"
        "<script>var a = 'Un script.'</script><footer>Tous droits réservés.</footer></body></html>"
    )
    write("site/page.html", page.encode("cp1252"))
    write("site/page_files/advert.html", "<p>Achetez nos produits dès aujourd'hui.</p>")
    assert sentences_of(Path("site")) == LINES


def test_a_bare_fragment_of_html():
    assert (
        sentences_of(
            write(
                "a.html",
                f"<h1>{TITLE}</h1><p>{BODY[0]}<br>{BODY[1]}</p><ul><li>{BODY[2]}</li></ul>",
            )
        )
        == LINES[:4]
    )


@pytest.mark.parametrize(
    "page",
    [
        "<article class=teaser><p>Le match est nul.</p></article><div><p>{0}</p><p>{1}</p></div>",
        "<article><p>{0}</p></article><div class=ad>Ici.</div><article><p>{1}</p></article>",
        "<html hidden><article class=tag-cookies><a name=top><p>{0}</p></a><p>{1}</p></article>",
        "<div class=elementor-widget><p>{0}</p></div><div class=elementor-widget><p>{1}</p></div>",
        "<!-- saved from url=x --><body><pre>{0}\n\n{1}</pre><div id=comments><p>Bravo.</p></div>",
    ],
)
def test_no_part_of_an_article_is_lost(page):
    found = sentences_of(write("page" if "saved" in page else "a.html", page.format(*PARAGRAPHS)))
    assert [sentence for sentence in found if sentence in BODY] == BODY


@pytest.mark.parametrize("texts", [FERRY, NEWS], ids=["short", "long"])
def test_a_wrapper_may_have_any_class(texts):
    body = f"<p>Filed under:</p><div class=content-with-sidebar-wrp>{as_html(texts)}</div>"
    found = paragraphs_of(page(f"<article class=toc><h1>Ferry</h1>{body}</article>"))
    assert found[-len(texts) :] == texts


@pytest.mark.parametrize("length", [4, len(NEWS)])
@pytest.mark.parametrize("name", ["class=share-price", "id=social-impact", "id=related-work"])
def test_a_paragraph_is_not_lost_for_its_name(name, length):
    before, [inside], after = NEWS[:2], NEWS[2:3], NEWS[3:length]
    body = f"{as_html(before)}<div {name}>{as_html([inside])}</div>{as_html(after)}"
    [document] = documents_at(page(f"<article>{body}</article>"))
    assert [block.text for block in document.blocks] == NEWS[:length]


def test_a_page_that_goes_on_to_another_article():
    other = f"<article><h1>Ferry</h1><div class=post-body>{as_html(FERRY)}</div></article>"
    body = f"<article><h1>Crue</h1><div class=post-body>{as_html(NEWS)}</div></article>{other}"
    assert paragraphs_of(page(body))[-len(NEWS) :] == NEWS


@pytest.mark.parametrize(
    "teaser", ["It is bad. Here is why.", "What the end of the ferry means for you"]
)
def test_the_headline_comes_first_and_its_teaser_goes(teaser):
    header = f"<p>Local news</p><h1>Ferry to stop</h1><h2>{teaser}</h2><p>05/10/2031, by Ann</p>"
    found = paragraphs_of(page(f"<article>{header}{as_html(NEWS)}</article>"))
    assert found == ["Ferry to stop", *NEWS]


@pytest.mark.parametrize("small", ["<p style='font-size: 11px'>{}</p>", "<p><small>{}</small></p>"])
def test_small_print_goes_unless_it_is_the_article(small):
    assert paragraphs_of(page(f"<article>{as_html(NEWS)}{small.format(FERRY[0])}")) == NEWS
    body = as_html(NEWS[:1]) + "".join(map(small.format, NEWS[1:]))
    assert paragraphs_of(page(f"<article>{body}</article>")) == NEWS


def test_other_stories_do_not_swamp_a_short_article():
    others = "".join(f"<article>{as_html([text])}</article>" for text in NEWS)
    body = f"<article><h1>Ferry</h1>{as_html(FERRY)}</article><article>{others}</article>"
    assert paragraphs_of(page(body))[-3:] == FERRY


def test_control_characters_read_as_spaces():
    assert paragraphs_of(write("a.html", "<p>It&#1;rose&#x1F;on\x0cday&#32;&#49;.")) == [
        "It rose on day 1."
    ]


def test_words_inside_a_sentence_stay():
    sentence = (
        "<p>On <time>Monday</time> the dose <math><mi>x</mi><annotation>x</annotation></math> was "
        "10<sup>-3</sup> grams of CO<sub>2</sub>, the 3<sup>rd</sup> so far.</p>"
    )
    assert paragraphs_of(page(f"<article>{as_html(NEWS)}{sentence}</article>"))[-1] == (
        "On Monday the dose x was 10^-3 grams of CO2, the 3rd so far."
    )


@pytest.mark.parametrize(
    "aside",
    [
        "<p>Read more: <a href=/x>Why the old bridge was never built</a></p>",
        "<p><b><a href=/x>Click here to get the best of our news every morning.</a></b></p>",
        "<figure><img src=a><figcaption><p>The ferry lies in port.</p></figcaption></figure>",
        "<div class=wp-caption><p>The ferry lies in the harbour on Monday.</p></div>",
        "<aside><p>Sign up for our letter, which comes every morning.</p></aside>",
    ],
)
def test_what_interrupts_an_article_is_left_out(aside):
    body = as_html(NEWS[:4]) + aside + as_html(NEWS[4:])
    assert paragraphs_of(page(f"<article>{body}</article>")) == NEWS


def test_an_encyclopaedia_page():
    source = (
        '<li><a href="#c">^</a> <cite>"Works". Archived in 2011. Retrieved 3 March 2017.</cite>'
    )
    body = (
        "<h1>Marlow Bay</h1><div role=note>For other uses, see Marlow.</div>"
        "<table class=infobox><tr><td>The population is counted every year.</table>"
        f"<p>{FERRY[0]}<sup class=reference><a href=#n1>[1]</a></sup> {FERRY[1]}</p>"
        "<div class=toc><h2>Contents</h2><ul><li>1 Harbour</ul></div>"
        "<h2>Harbour<span class=mw-editsection>[<a href=/e>edit</a>]</span></h2>"
        f"<p>{FERRY[2]}<sup class=noprint>[citation needed]</sup></p>"
        f"<h2>See also</h2><ul><li>List of ferries</ul><h2>References</h2><ol>{source * 8}</ol>"
    )
    found = sentences_of(page(f"<main>{body}</main>"), "en")
    assert [text for text in found if text not in ("Marlow Bay", "Harbour")] == FERRY


def test_no_real_article_vanishes(data):
    articles = json.loads((data / "pages" / "articles.json").read_bytes())
    assert len(articles) == 37
    for name, article in articles.items():
        [document] = documents_at(data / "pages" / f"{name}.html.gz")
        words = set(article.split())
        assert len(words & set(document.text.split())) > 0.8 * len(words), name


def test_debris_does_not_fill_the_budget(robo):
    top = (
        "<h1>Marlow Bay ferry to stop in March</h1><p>Updated: 18 Nov 2031, 19:11</p><p>438.3K</p>"
    )
    end = "<div class=caption>The ferry at the harbour (Image: Board)</div><p>Advertisement</p>"
    path = page(f"<article>{top}{as_html(FERRY)}{end}</article>")
    assert robo("summarize", path, "--words=80").stdout.splitlines() == FERRY


def test_a_wikis_marks_need_no_class():
    marks = ["<sup>[citation needed]</sup>", "[2][3]", "[note 1]"]
    body = "".join(f"<p>{text}{mark}</p>" for text, mark in zip(FERRY, marks, strict=True))
    heading = "<h2>Ferry <span>[<a href=?edit>edit</a>]</span></h2>"
    found = paragraphs_of(page(f"<article>{heading}{body}</article>"))
    assert [text for text in found if text != "Ferry"] == FERRY


@pytest.mark.parametrize("is_inside", [False, True])
def test_closing_paragraphs_from_another_part_of_the_page(is_inside):
    last = f"<div><div><div class=end>{as_html(FERRY[:1])}</div></div></div>"
    inside, outside = (last, "") if is_inside else ("", last)
    body = f"<main><div><div><div>{as_html(NEWS)}</div>{inside}</div></div>{outside}</main>"
    assert paragraphs_of(page(body)) == NEWS + FERRY[:is_inside]
