"""Every post of a live blog is read, however its page wraps them. The posts are model-written."""

import pytest
from helpers import write

from robo_cli.documents import read_document

POSTS = [
    f"The river at {town} rose by {number + 2} metres overnight, and the council has closed the "
    f"bridge there. Residents of {town} were asked to stay away from the banks until the evening."
    for number, town in enumerate("Arles Brest Caen Dijon Evry Foix Laon Metz Nice".split())
]
WRAPPERS = [
    "<article><time>10:0{n}</time><h2>Update {n}</h2>{text}</article>",
    "<div id=p{n}><article class=post><div class=body>{text}</div></article></div>",
    "<div class='post n{n}'><div class=entry-content>{text}</div></div>",
    "<li><article><h3>Update {n}</h3><div class=post-body>{text}</div></article></li>",
    "<section itemprop=liveBlogUpdate><div itemprop=articleBody>{text}</div></section>",
]
INTRODUCTION = "<h1>Floods, live</h1><p>Follow the floods here as they happen.</p>"
PAGES = [
    "<main><h1>Floods, live</h1>{posts}</main>",
    f"<article>{INTRODUCTION}{{posts}}</article>",
    f"<article>{INTRODUCTION}</article><div>{{posts}}</div>",
]


@pytest.mark.parametrize("size", [1, 3])
@pytest.mark.parametrize("page", PAGES, ids=["main", "inside", "beside"])
@pytest.mark.parametrize("wrapper", WRAPPERS, ids=range(len(WRAPPERS)))
def test_no_post_is_lost(page, wrapper, size):
    posts = ""
    for n in range(0, len(POSTS), size):
        paragraphs = "".join(f"<p>{text}</p>" for text in POSTS[n : n + size])
        posts += wrapper.format(n=n, text=paragraphs)
    footer = "<footer><p>All rights are reserved by the publisher.</p></footer>"
    body = page.format(posts=posts)
    saved = write("live.html", f"<html><body><nav><a href='/'>Home</a></nav>{body}{footer}")
    text = read_document(saved, "live").text
    assert [post for post in POSTS if post not in text] == []
    assert "rights" not in text


@pytest.mark.parametrize("heading", ["Update", "<a href=/other>Another story</a>"])
def test_timed_posts_after_a_long_opening_are_read_unless_they_link_away(heading):
    post = "<li><article><header><time>10:05</time><h3>{}</h3></header><p>{}</p></article></li>"
    posts = "".join(post.format(heading, text) for text in POSTS[6:])
    opening = "".join(f"<p>{text}</p>" for text in POSTS[:6])
    page = f"<article><h1>Floods</h1>{opening}</article><section><ol>{posts}</ol></section>"
    text = read_document(write("live.html", f"<html><body>{page}"), "live").text
    assert (POSTS[-1] in text) == (heading == "Update")
