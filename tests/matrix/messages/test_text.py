"""What clients send, and what they are sent."""

import json
from html.parser import HTMLParser

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from cluesome_adapters.matrix.messages.reading import read
from cluesome_adapters.matrix.messages.writing import render, split
from cluesome_chat.adapter import Message, Span
from tests.support.link import message

BOT, ADA = "@bot:localhost", "@ada:localhost"
PILL = f'<a href="https://matrix.to/#/{BOT}">Cluesome</a>'


def reading(body, html=None, **content):
    formatted = {"format": "org.matrix.custom.html", "formatted_body": html}
    content = {"msgtype": "m.text", "body": body} | formatted | content
    return read(content, BOT, ["Cluesome"], {ADA: "Ada", BOT: "Cluesome"})


@pytest.mark.parametrize(
    ("body", "html", "text", "addressed"),
    [
        ("**zoo**", "<strong>zoo</strong>", "zoo", False),
        ("**zoo**", None, "**zoo**", False),
        ("R&B\nzoo", "R&amp;B<br />\nzoo", "R&B\nzoo", False),
        ("- a\n- b", "<ul>\n<li>a</li>\n<li>b</li>\n</ul>", "a\nb", False),
        ("1984.", '<ol start="1984"><li></li></ol>', "1984.", False),
        ("1. FC Köln", "<ol>\n<li>FC Köln</li>\n</ol>", "1. FC Köln", False),
        ("", '<ol start="3"><li>\n<p>a</p>\n</li><li><p>b</p></li></ol>', "3. a\n4. b", False),
        ("", "<ol><li>a<ul><li>b</li></ul></li><li>c</li></ol>", "1. a\nb\n2. c", False),
        ("", '<ol start="x"><li>a</li></ol></ol></span></a><li>b', "1. a\nb", False),
        ("", "1 < 2 <B>or</B> <img alt='3 > 2'/> <a ", "1 < 2 or 3 > 2 <a", False),
        ("zoo", f"&#{'1' * 5000};", "zoo", False),
        ("> <@a:b> x\n> y\n\nzoo", None, "zoo", False),
        ("> <@a:b> x\n\nzoo", "<mx-reply><blockquote>x</blockquote></mx-reply>zoo", "zoo", False),
        ("> my own quote", None, "> my own quote", False),
        ("cluesome: join", None, "join", True),
        ("Cluesome, !join", None, "!join", True),
        (f"{BOT} join", None, "join", True),
        ("Cluesome: join", f"{PILL}: join", "join", True),
        ("Cluesome join", f"{PILL} join", "join", True),
        ("Cluesome", PILL, "Cluesome", False),
        ("Cluesome is fun", None, "Cluesome is fun", False),
        ("Cluesome:", None, "Cluesome:", False),
        ("Ada: hi", f'<a href="https://matrix.to/#/{ADA}">Ada</a>: hi', "Ada: hi", False),
    ],
)
def test_reading(body, html, text, addressed):
    heard = reading(body, html)
    assert (heard.text, heard.addressed) == (text, addressed)
    assert "".join(span.text for span in heard.spans) in ("", text)


def as_cinny_lists(body):
    """It takes any letter with a full stop, and a dash, for the marker of a numbered list."""
    entries = [line.partition(" ")[2] for line in body.split("\n")]
    return '<ol data-md="-">' + "".join(f"<li><p>{entry}</p></li>" for entry in entries) + "</ol>"


@pytest.mark.parametrize(
    ("body", "text"),
    [
        ("C. S. Lewis", "C. S. Lewis"),
        ("e. coli bet", "e. coli bet"),
        ("A. A. Milne\nB. B. King", "A. A. Milne\nB. B. King"),
        ("J. K. Rowling\n1. FC Köln", "J. K. Rowling\n1. FC Köln"),
        ("3. Oktober\n1. Mai", "3. Oktober\n1. Mai"),
        ("- igloo", "igloo"),
        ("- tall\n- loud", "tall\nloud"),
        ("a. cat\nb. dog\nc. emu", "1. cat\n2. dog\n3. emu"),
        ("1. cat\n2. dog\n2. emu", "1. cat\n2. dog\n3. emu"),
        ("1. cat\n1. dog\n1. emu", "1. cat\n2. dog\n3. emu"),
    ],
)
def test_what_markdown_took_for_a_marker_is_read_as_typed(body, text):
    assert reading(body, as_cinny_lists(body)).text == text


def test_a_marker_in_a_quoted_message_is_not_the_replys():
    html = f"<mx-reply><ol><li>Ray</li></ol></mx-reply>{as_cinny_lists('J. Lo')}"
    assert reading("> <@a:b> one\n> X. Ray\n\nJ. Lo", html).text == "J. Lo"


def test_in_private_the_bots_name_is_an_answer_like_any_other():
    heard = read({"msgtype": "m.text", "body": "Cluesome, the game"}, BOT, [], {})
    assert (heard.text, heard.addressed) == ("Cluesome, the game", False)


@pytest.mark.parametrize(
    "link",
    [
        f'<a href="https://matrix.to/#/{ADA}">{ADA}</a>',
        '<a href="https://matrix.to/#/%40ada%3Alocalhost?via=localhost">@Ada</a>',
        '<a href="matrix:u/ada:localhost?action=chat"><b>her</b></a>',
    ],
)
def test_a_mention_names_its_target_whatever_its_label(link):
    spans = reading("", f"{PILL}: accept {link}").spans
    assert spans == (Span("quote", "accept "), Span("mention", "Ada", ADA))


def test_a_link_to_a_room_is_no_mention():
    assert reading("", '<a href="https://matrix.to/#/#zoo:localhost">zoo</a>').spans == ()


def test_a_spoiler_covers_all_that_is_inside_it():
    inside = f'<span data-mx-color="red">ice</span> <a href="https://matrix.to/#/{ADA}">Ada</a>'
    heard = reading("", f'made of <span data-mx-spoiler="">{inside}</span>!')
    assert heard.spans == (
        Span("quote", "made of "),
        Span("spoiler", "ice Ada"),
        Span("quote", "!"),
    )


@pytest.mark.parametrize(
    ("body", "html", "text"),
    [
        ("x", "<a " * 2600, ("<a " * 2600).strip()),
        ("x", '<a "' * 2000, '<a "' * 2000),
        ("x", "<span>" * 1300 + "y", "y"),
        ("x", f'<a href="matrix:u/{ADA[1:]}">y' * 200, "A" * 8000),
        ("x" * 65_000, "<a " * 20_000, "x" * 8000),
    ],
    ids=["open tags", "open quotes", "deep", "mentions", "too long"],
)
def test_a_long_run_is_read_as_text_and_cut(body, html, text):
    content = {"msgtype": "m.text", "body": body, "format": "org.matrix.custom.html"}
    assert read(content | {"formatted_body": html}, BOT, [], {ADA: "A" * 256}).text == text


def test_a_spoiler_in_html_that_is_not_read_hides_the_whole_text():
    html = "<span data-mx-spoiler>ice</span> house" + "<b></b>" * 2000
    assert reading("ice house", html).spans == (Span("spoiler", "ice house"),)


@pytest.mark.parametrize(
    ("content", "caption"),
    [
        ({"msgtype": "m.image", "body": "igloo"}, ""),
        ({"msgtype": "m.image", "body": "igloo.png", "filename": "igloo.png"}, ""),
        ({"msgtype": "m.video", "body": "Cluesome: home", "filename": "a.mp4"}, "Cluesome: home"),
        ({"msgtype": "m.sticker", "body": "Penguin"}, "Penguin"),
        ({"msgtype": "m.sticker", "body": "igloo.WEBP"}, ""),
    ],
)
def test_a_picture_has_its_caption_and_never_its_file_name(content, caption):
    assert reading(**content) == ("picture", caption, (), False)


def test_rendering():
    first = (Span("strong", "Go!"), Span("quote", " <b>@room</b> "), Span("mention", "Ada", ADA))
    lines = (first, (Span("contact", "in private"),))
    assert render(Message(lines=lines, alerts=("@bo:x",)), BOT) == {
        "msgtype": "m.text",
        "body": f"Go! <b>@room</b> Ada\nin private ({BOT})",
        "format": "org.matrix.custom.html",
        "formatted_body": "<strong>Go!</strong> &lt;b&gt;@room&lt;/b&gt; "
        f'<a href="https://matrix.to/#/{ADA}">Ada</a><br>'
        f'in private (<a href="https://matrix.to/#/{BOT}">{BOT}</a>)',
        "m.mentions": {"user_ids": ["@bo:x"]},
    }


def listing(*entries):
    spans = [span for entry in entries for span in (Span("entry", "; "), Span("key", entry))]
    return (Span("text", "Wrong:"), Span("entry", " "), *spans[1:], Span("entry", "."))


def test_a_list_is_laid_out_in_the_html_and_stays_one_line_in_the_body():
    content = render(Message(lines=(listing("a", "</ul>"), listing("b"))))
    assert content["body"] == "Wrong: a; </ul>.\nWrong: b."
    assert content["formatted_body"] == (
        "Wrong:<ul><li><strong>a</strong></li><li><strong>&lt;/ul&gt;</strong></li></ul>"
        "Wrong: <strong>b</strong>."
    )


@pytest.mark.parametrize(
    ("kind", "numbers", "html"),
    [
        ("text", (1, 2), "<ol><li>x</li><li>x</li></ol>"),
        ("strong", (1, 2), "<ol><li>x</li><li>x</li></ol>"),
        ("text", (1, 3), "<ul><li>1 x</li><li>3 x</li></ul>"),
        ("quote", (1, 2), "<ul><li>1 x</li><li>2 x</li></ul>"),
        ("strong", (1,), "<ol><li>x</li></ol>"),
        ("strong", (3,), "<ul><li><strong>3</strong> x</li></ul>"),
        ("quote", (1,), "; 1 x"),
    ],
)
def test_only_the_bots_own_numbers_in_sequence_make_a_numbered_list(kind, numbers, html):
    entries = [(Span("entry", "; "), Span(kind, str(n)), Span("quote", " x")) for n in numbers]
    spans = [span for entry in entries for span in entry]
    assert render(message(*spans))["formatted_body"] == html


@settings(max_examples=60)
@given(st.text() | st.text("<>&\"'a/ #;@😀", max_size=30), st.sampled_from([1, 400]))
def test_a_players_text_stays_text_and_fits(text, times):
    whole = message(Span("quote", text * times), room="!game")
    parts = split(whole)
    contents = [render(part, BOT) for part in parts]
    assert len({part.id for part in parts}) == len(parts)
    assert "".join(content["body"] for content in contents).replace("\n", "") == (
        whole.text.replace("\n", "")
    )
    for content in contents:
        tags = set()
        parser = HTMLParser()
        parser.handle_starttag = lambda tag, _, tags=tags: tags.add(tag)
        parser.feed(content["formatted_body"])
        assert tags <= {"br"}
        assert (content["msgtype"], content["m.mentions"]) == ("m.notice", {})
        assert len(json.dumps(content)) < 45_000
