"""A sentence where it stands in the paper: among its neighbours and, for a PDF, on its page."""

import base64
from collections.abc import Sequence
from functools import partial

import streamlit as st

from pages.shell.visit import Callback
from pages.widgets.desk import Desk
from pages.widgets.markup import show, tag
from pages.widgets.wording import place
from paper_highlights.manuscript import Sentence
from paper_highlights.reading.pdf import render_page
from paper_highlights.workflow import manuscripts

NEIGHBOURS = 1
NEIGHBOURS_WITHOUT_PAGE = 3
# Between A4 and Letter, in points: near enough to bring a sentence into view.
_PAGE_HEIGHT = 820
_SCROLL_TO_MARK = """<script>
for (const page of document.querySelectorAll(".hl-page")) {
  const image = page.querySelector("img")
  image.decode().then(() => page.scrollTo(0, page.dataset.mark * image.height - page.clientHeight / 3))
}
</script>"""


def shows_source(desk: Desk, indices: Sequence[int]) -> Callback:
    """The callback that opens these sentences, the first of them with its page."""
    return desk.visit.opens("In the paper", partial(_sources, desk, indices), drawer=True)


def _sources(desk: Desk, indices: Sequence[int]) -> None:
    manuscript = desk.view.manuscript
    for index in indices:
        sentence, section = manuscript.sentences[index], manuscript.section_of(index)
        reach = NEIGHBOURS if sentence.boxes or len(indices) > 1 else NEIGHBOURS_WITHOUT_PAGE
        around = [
            tag("mark" if at == index else "span", manuscript.sentences[at].text + " ")
            for at in range(max(0, index - reach), min(len(manuscript.sentences), index + reach + 1))
            if manuscript.section_of(at) is section
        ]
        show(tag("div", place(section.label, sentence.page), kind="eyebrow"), tag("p", *around, kind="prose"))
        if index == indices[0] and sentence.boxes:
            _pages(desk, sentence)


def _pages(desk: Desk, sentence: Sentence) -> None:
    file = manuscripts.file_of(desk.db, desk.user, desk.view.id)
    for number in dict.fromkeys(box.page for box in sentence.boxes):
        top = next(box.y0 for box in sentence.boxes if box.page == number)
        # Inline, because Streamlit serves the files of st.image to anyone who has their address.
        png = base64.b64encode(render_page(file.data, page=number, boxes=sentence.boxes)).decode()
        image = tag("img", src=f"data:image/png;base64,{png}", alt=f"Page {number}, the sentence marked")
        page = tag("div", image, kind="page", tabindex="0", **{"data-mark": f"{top / _PAGE_HEIGHT:.3f}"})
        st.html(page + _SCROLL_TO_MARK, unsafe_allow_javascript=True)
