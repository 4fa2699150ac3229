import pytest

from paper_highlights.errors import UnreadableManuscript
from paper_highlights.reading import read_bytes
from tests.reading.files import ABSTRACT, sentences, structure


def jats(body, meta="", prolog=""):
    return f"{prolog}<article><front><article-meta>{meta}</article-meta></front><body>{body}</body></article>"


def read(text, encoding="utf-8"):
    return read_bytes(text.encode(encoding), name="paper")


def test_jats():
    meta = """<title-group><article-title>Ferns <italic>in</italic> shade<xref ref-type="fn">*</xref>
        </article-title></title-group>
      <abstract abstract-type="graphical"><p>A picture.</p></abstract>
      <abstract abstract-type="author-highlights"><title>Highlights</title>
        <p><list><list-item><label>•</label><p>Lamps help</p></list-item></list></p></abstract>
      <abstract xml:lang="de"><p>Farne wachsen.</p></abstract>
      <abstract><sec><title>Results</title><p>Ferns grow.</p></sec><sec><title>Funding</title>
        <p>A trust.</p></sec></abstract>
      <kwd-group><title>Keywords</title><kwd>ferns</kwd><kwd>shade</kwd></kwd-group>"""
    body = """<sec><label>2</label><title>Results</title><sec><title>Height</title>
      <p>They grew<fig><caption><p>A fern.</p></caption></fig> tall:<list><list-item><p>in shade</p>
        </list-item></list></p>
      </sec></sec><sec sec-type="COI-statement"><title>Our ties</title><p>None at all.</p></sec>"""
    paper = read(jats(body, meta))
    assert (paper.title, paper.highlights, paper.keywords) == (
        "Ferns in shade",
        ("Lamps help",),
        ("ferns", "shade"),
    )
    assert structure(paper) == [
        ("Abstract", 1, "abstract"),
        ("Results", 1, "results"),
        ("Height", 2, "results"),
    ]
    assert sentences(paper) == ["Ferns grow.", "They grew tall:", "in shade"]


def test_elseviers_full_text():
    paper = read(
        """<full-text-retrieval-response xmlns:ce="urn:ce"><coredata><title>Other</title></coredata>
        <originalText><article>
        <head><ce:title>Ferns</ce:title>
        <ce:abstract class="graphical"><ce:section-title>Highlights</ce:section-title>
          <ce:abstract-sec><ce:simple-para>► Lamps help. ► Shade harms.</ce:simple-para></ce:abstract-sec>
        </ce:abstract>
        <ce:abstract class="author"><ce:abstract-sec><ce:simple-para>Ferns grow.</ce:simple-para>
        </ce:abstract-sec></ce:abstract>
        <ce:keywords><ce:keyword><ce:text>ferns</ce:text></ce:keyword></ce:keywords></head>
        <body><ce:sections><ce:section><ce:label>1</ce:label><ce:section-title>Results</ce:section-title>
        <ce:para>CO<ce:inf>2</ce:inf> rose 5<ce:hsp/>ppm <ce:cross-ref>[1]</ce:cross-ref>.<ce:footnote>
        <ce:note-para>A note.</ce:note-para></ce:footnote></ce:para>
        </ce:section></ce:sections><ce:acknowledgment><ce:para>We thank Ada.</ce:para></ce:acknowledgment>
        </body>
        </article></originalText></full-text-retrieval-response>"""
    )
    assert (paper.title, paper.highlights, paper.keywords) == (
        "Ferns",
        ("Lamps help.", "Shade harms."),
        ("ferns",),
    )
    assert sentences(paper) == ["Ferns grow.", "CO₂ rose 5 ppm [1]."]


def test_grobids_tei():
    paper = read(
        """<TEI xmlns="http://www.tei-c.org/ns/1.0"><teiHeader><fileDesc><titleStmt><title>Ferns</title>
        </titleStmt></fileDesc>
        <profileDesc><textClass><keywords><term>ferns</term></keywords></textClass>
        <abstract><div><p><s>Ferns grow.</s><s>Moss too.</s></p></div></abstract></profileDesc></teiHeader>
        <text><body>
        <div><head n="2.">Methods</head></div>
        <div><head n="2.1.">Lamps</head><p>We used four <ref type="bibr">[2]</ref>.</p>
        <formula>x = 1</formula></div>
        <figure><head>Figure 1</head><figDesc>A fern.</figDesc></figure><note place="foot">A note.</note>
        </body><back><div type="acknowledgement"><p>We thank Ada.</p></div></back></text></TEI>"""
    )
    assert (paper.title, paper.keywords) == ("Ferns", ("ferns",))
    assert structure(paper)[1:] == [("Methods", 1, "methods"), ("Lamps", 2, "methods")]
    assert sentences(paper) == ["Ferns grow.", "Moss too.", "We used four [2]."]


def cite(number):
    return f'<xref ref-type="bibr">{number}</xref>'


@pytest.mark.parametrize(
    ("written", "printed"),
    [
        (f"Ferns grow [\n {cite(1)}\n ,\n {cite(2)}\n ].", "Ferns grow [1, 2]."),
        (f"Ferns grow {cite(1)},{cite(2)}.", "Ferns grow [1,2]."),
        (f"Ferns grow.<sup>{cite(1)},{cite(2)}</sup>", "Ferns grow."),
        (f"Ferns grow.{cite('<sup>1</sup>')}<sup>–</sup>{cite('<sup>3</sup>')}", "Ferns grow."),
        (f"Ferns grow.[{cite('<sup>1</sup>')}, {cite('<sup>3</sup>')}]", "Ferns grow."),
        (f"Ferns grow ({cite('Okafor, 2019')}).", "Ferns grow (Okafor, 2019)."),
        (
            "Here <mml:math><mml:msup><mml:mi>R</mml:mi><mml:mn>2</mml:mn></mml:msup>"
            "<mml:mo>=</mml:mo><mml:mn>1</mml:mn></mml:math>.",
            "Here R² = 1.",
        ),
        (
            r"Here <inline-formula><tex-math><![CDATA[$\alpha<1$]]></tex-math></inline-formula>.",
            "Here α < 1.",
        ),
        ("Both &alpha; and R&D &amp; 5&nbsp;&mu;m.", "Both α and R&D & 5 μm."),
    ],
)
def test_inline_markup(written, printed):
    assert sentences(read(jats(f"<p>{written}</p>"))) == [printed]


def test_an_introduction_without_a_heading_is_not_taken_for_the_abstract():
    meta = "<title-group><article-title>Ferns</article-title></title-group>"
    assert read(jats(f"<p>{ABSTRACT}</p><sec><title>Results</title></sec>", meta)).abstract == ""


@pytest.mark.parametrize(
    ("declared", "used"), [("UTF-8", "utf-16"), ("UTF-8", "cp1252"), ("ISO-8859-2", "iso-8859-2")]
)
def test_encodings(declared, used):
    text = jats("<p>Škoda grew ferns.</p>", prolog=f'<?xml version="1.0" encoding="{declared}"?>')
    assert sentences(read(text, used)) == ["Škoda grew ferns."]


def test_entities_neither_grow_nor_read_files(tmp_path):
    secret = tmp_path / "secret.dtd"
    secret.write_text('<!ENTITY told "a secret">')
    growing = "".join(f'<!ENTITY e{n + 1} "{f"&e{n};" * 10}">' for n in range(12))
    prolog = f"""<!DOCTYPE article SYSTEM "{secret.as_uri()}" [<!ENTITY e0 "ha">{growing}
        <!ENTITY plant "Ferns">
        <!ENTITY file SYSTEM "{secret.as_uri()}">
        <!ENTITY % outside SYSTEM "{secret.as_uri()}">%outside;]>"""
    assert sentences(read(jats("<p>&plant; grow&e12;&file;&told;.</p>", prolog=prolog))) == ["Ferns grow."]


def test_the_deepest_nesting_that_is_allowed_is_read():
    assert sentences(read(jats("<p>" + "<b>" * 250 + "Ferns grow." + "</b>" * 250 + "</p>"))) == [
        "Ferns grow."
    ]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (jats("<p>Ferns grow.</p>")[:-20], "damaged"),
        (jats("<sec>" * 5000 + "</sec>" * 5000), "256 levels"),
        ('<?xml version="1.0"?><shop><p>Ferns for sale.</p></shop>', "not JATS, Elsevier or TEI"),
        ("<!DOCTYPE html><html><body><p>Sign in<br>to read this.</body></html>", "web page"),
    ],
    ids=["cut short", "deep", "other XML", "HTML"],
)
def test_refusals(text, cause):
    with pytest.raises(UnreadableManuscript, match=cause):
        read(text)
