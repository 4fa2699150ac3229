from pages.widgets.markup import tag
from pages.widgets.plots import literal
from pages.widgets.wording import differences, length_badge


def test_text_and_attributes_are_escaped_and_nested_tags_are_not():
    nested = tag("p", "<b>&", tag("i", '"x"'), None, kind="one two", title='"><')
    assert nested == '<p title="&quot;&gt;&lt;" class="hl-one hl-two">&lt;b&gt;&amp;<i>&quot;x&quot;</i></p>'


def test_markup_joined_to_text_is_text_again():
    assert tag("p", tag("i", "a") + "<b>") == "<p>&lt;i&gt;a&lt;/i&gt;&lt;b&gt;</p>"


def test_removed_words_are_struck_through():
    assert differences("Moss cut runoff a lot.", "Moss cut runoff") == (
        '<p class="hl-difference"><span>Moss cut runoff</span> <del>a lot</del></p>'
    )


def test_a_length_is_counted_after_composing_and_says_how_far_over_it_is():
    assert ">4 / 4<" in length_badge(" cafe\u0301 ", 4)
    assert ">5 / 4 · 1 over<" in length_badge("cafes", 4)


def test_a_chart_label_has_no_tags():
    assert literal('<a href="x">y</a> &') == '&lt;a href="x"&gt;y&lt;/a&gt; &amp;'
