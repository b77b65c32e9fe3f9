import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from samples import SAMPLES

from robo_cli.text.prepared import from_sentences
from robo_cli.text.sentence_flags import flag_sentences, without_dateline
from robo_cli.text.sentences import split_sentences


def verdicts(*documents, language="en"):
    text = from_sentences(documents, language)
    nothing = np.zeros(len(text), bool)
    found = flag_sentences(text, nothing, nothing)
    return [
        " ".join(name for name, holds in zip(found._fields, row, strict=True) if holds) or "alone"
        for row in zip(*found, strict=True)
    ]


def verdict(sentence, language="en"):
    """What becomes of a sentence in the middle of an article."""
    around = SAMPLES[language] * 3
    return verdicts([*around, sentence, *around], language=language)[len(around)]


@pytest.mark.parametrize(
    ("language", "sentence"),
    [
        ("en", "Barack Obama visited New York."),
        ("en", "Construction took four years."),
        ("en", "The bridge was built in World War I by the army."),
        ("en", "‘I like the town’s new bridge,’ said Ann Lee."),
        ("en", "The mayor called the plan 'a disaster.'"),
        ("en", "Fares rose on every route last year (Table 2)."),
        ("en", "The bridge will open on Monday, March 3, 2031."),
        ("en", "Lake Marlow covers a tenth of the county."),
        ("en", "Ann Lee is an American writer based in Ohio."),
        ("en", "The mayor said that she would resign on Friday."),
        ("en", "This week the council closed the old bridge."),
        ("en", "It is unclear whether the bridge will open again."),
        ("en", '"We will build it again," said Ann Lee, the mayor.'),
        ("en", "``We will build it again,'' Ann Lee said."),
        ("en", '"I like the new bridge," said Ann Lee.'),
        ("en", "Tap water in the town is not safe to drink."),
        ("en", "Advertisement revenue fell by half last year."),
        ("en", "The effect is seen in all of the patients."),
        ("en", "eBay closed its office in the town on Monday."),
        ("en", "The workers' homes (all new) were not flooded."),
        ("fr", "Ce mardi, la ville a fermé le vieux pont."),
        ("fr", "Il y a deux ans, la digue avait déjà cédé."),
        ("fr", "Le maire a dit qu'il partirait vendredi."),
        ("es", "Este martes el ayuntamiento cerró el puente viejo."),
        ("pt", "A prefeitura fechou a ponte velha na terça-feira."),
        ("vi", "Ông Nguyễn Văn Nam đã đến thăm thành phố hôm qua."),
        ("zh", "NASA 和 ESA 与 JAXA 周一发射了一颗新的卫星。"),
        ("is", "Borgin lokaði gömlu brúnni á mánudaginn var."),
    ],
)
def test_stands_alone(language, sentence):
    assert verdict(sentence, language) == "alone"


@pytest.mark.parametrize(
    ("language", "sentence"),
    [
        ("en", "It also paid more for repairs to the boats."),
        ("en", "In the report, they describe how the hull cracked."),
        ("en", "For example, the cracks let water in."),
        ("en", "For this reason the ferry was stopped on Monday."),
        ("en", "The board, however, expects a small profit."),
        ("en", '"We will build the bridge again," she said.'),
        ("en", "“We will build the bridge again.”"),
        ("en", "The mayor said: “We will build the bridge again."),
        ("en", "Nobody was hurt (as far as the police know."),
        ("en", "The mayor said: ‘We will build the bridge again."),
        ("en", "The bridge will be built again,' the mayor said."),
        ("en", "Nobody knows why."),
        ("en", "closed the bridge to all traffic on Monday."),
        ("fr", "De son côté, le maire a fermé le pont."),
        ("fr", "« Le pont sera reconstruit », a-t-elle promis."),
        ("fr", "En revanche, la gare reste ouverte ce soir."),
        ("es", "Sin embargo, el puente sigue abierto hoy."),
        ("es", "Agregó que el puente sigue abierto hoy."),
        ("pt", "Segundo ele, a ponte continua aberta hoje."),
        ("pt", '"A ponte continua aberta hoje", afirmou.'),
        ("vi", "Tuy nhiên, cây cầu vẫn mở cửa hôm nay."),
        ("vi", "Trước đó, cây cầu đã bị đóng cửa hai lần."),
        ("vi", "Cây cầu này đã bị đóng cửa hai lần."),
        ("de", "Deshalb bleibt die Brücke bis Montag geschlossen."),
        ("zh", "但是这座桥今天仍然对所有车辆开放。"),
    ],
)
def test_needs_context_on_the_sentence_before(language, sentence):
    assert verdict(sentence, language) == "needs_context"


@pytest.mark.parametrize(
    ("language", "sentence"),
    [
        ("en", "438.3K"),
        ("en", "Sponsored content."),
        ("pt", "Com informações da Agência do Porto."),
        ("vi", "Mời độc giả xem video về cây cầu."),
        ("en", "Will fares rise again next spring?"),
        ("en", "Send the story to all your friends."),
        ("en", "Table 2 gives the fares on each route."),
        ("en", "Passengers wait for the ferry in Marlow Bay, Monday, March 3, 2031."),
        ("en", "Ann Lee, left, boards the ferry with the mayor."),
        ("en", "Ann Lee covers ships and harbours for the Gazette."),
        ("en", "* * *"),
        ("en", "The full story of the ferry and its..."),
        ("en", "Advertisement"),
        ("en", "Updated: 18 Nov 2031, 19:11"),
        ("en", "Retrieved 3 March 2017."),
        ("en", "By Ann Lee, Marlow Bay Gazette."),
        ("en", "The ferry waits at the harbour (Image: Harbour board)."),
        ("en", "The ferry waits at the harbour on a grey morning in March"),
        ("en", "The ferry is seen at the harbour in Marlow Bay, March 3, 2031."),
        ("en", "Tip: Get more ideas for the ferry here!"),
        ("en", "Read more: The ferry that nobody wanted to stop."),
        ("en", "The full timetable is at www.example.org for all to see."),
        ("en", "The author is a reporter for the Marlow Bay Gazette."),
        ("fr", "Lire aussi : le pont que personne ne voulait."),
        ("fr", "Click here to accept the cookies of this site."),
        ("es", "Suscríbete para recibir las noticias de cada día."),
        ("pt", "Leia também: a ponte que ninguém queria fechar."),
        ("vi", "Ảnh: cây cầu cũ trong ngày mưa lớn."),
    ],
)
def test_boilerplate(language, sentence):
    assert verdict(sentence, language) == "boilerplate"


def test_a_first_line_is_a_headline_or_a_label_and_needs_no_context():
    body = SAMPLES["en"]
    found = verdicts(
        ["Heavy rain forces thousands of people from their homes", *body],
        ["Local news", *body],
        ["It is out.", *body],
        ["Why did it rain?", *body],
    )
    assert found[::4] == ["headline", "boilerplate", "alone", "headline"]


def test_a_speech_needs_context_but_a_long_quotation_is_a_text():
    opening, closing = "The judge said: “The tenant paid late.", "The lease ends in May.”"
    middle = "The owner wrote four letters about the rent."
    around = SAMPLES["en"]
    assert verdicts([*around, opening, middle, closing])[3:] == [
        *["needs_context needs_next"] * 2,
        "needs_context",
    ]
    assert verdicts([*around, opening, *[middle] * 6, closing])[4:-1] == ["alone"] * 6
    # A mark that is never closed, in its document or before the next one opens, covers nothing.
    assert verdicts([*around, opening, middle], [closing])[4] == "alone"
    assert verdicts([*around, opening, middle, opening])[4] == "alone"


def test_a_document_is_judged_by_its_own_habits():
    review = ["the battery lasts all week for me", "the case feels cheap in the hand"]
    assert verdicts(SAMPLES["en"], review) == ["alone"] * 5
    diary = ["The kettle came on Monday morning.", "I use the kettle every single day."]
    assert verdicts(diary) == ["alone"] * 2
    notes = [*SAMPLES["en"][:1], "Order two hundred sandbags for the river bank", "Call Ann."]
    assert verdicts(notes)[1] == "needs_context"
    assert verdicts(["A very nice kettle.", "The lid broke last week"]) == ["alone"] * 2


def test_a_test_that_most_of_the_text_fails_is_not_applied():
    posts = [f"Thanks to @team{number} for fixing the old bridge." for number in range(8)]
    assert set(verdicts([*posts, SAMPLES["en"][0]])) == {"alone"}


def test_tests_that_together_would_leave_nothing_stop_short():
    assert verdicts(["By Ann Lee Smith.", "More to come..."]) == ["boilerplate", "alone"]


LINES = st.sampled_from(["438.3K", "He left.", "Why?", "“No", "...", "By Ann Lee", *SAMPLES["en"]])


@given(st.lists(st.lists(LINES, min_size=1, max_size=5), min_size=1, max_size=3))
def test_some_sentence_stands_alone_and_none_is_two_things(documents):
    found = verdicts(*documents)
    assert {"alone", "headline"} & set(found)
    assert set(found) <= {"alone", "headline", "needs_context", "boilerplate"}


@pytest.mark.parametrize(
    "dateline",
    [
        "SAN JOSE, Calif. (AP) - ",
        "(CNN) ",
        "(NLĐO)- ",
        "Dekalb, Ill. — ",
        "PARIS — ",
        "Brasília, 3 mar (Lusa) - ",
        "【本报讯】",
    ],
)
def test_a_dateline_goes_from_an_opening_only(dateline):
    sentence = "The river rose on Monday."
    assert without_dateline(dateline + sentence) == sentence


def test_what_only_looks_like_a_dateline_stays():
    assert without_dateline(text := "NASA — the space agency — left.") == text


@pytest.mark.parametrize(
    ("language", "caption"),
    [
        ("en", "The ferry waits at the harbour. (Ann Lee / Staff Photographer)"),
        ("pt", "A ponte velha ficou fechada na terça-feira. Foto: Ana Lima"),
        ("vi", "Cây cầu cũ trong ngày mưa lớn. Ảnh: Minh Anh"),
    ],
)
def test_a_credit_shows_its_caption(language, caption):
    assert split_sentences(caption, language) == [caption]
    assert verdict(caption, language) == "boilerplate"
