"""The app without a browser, for what needs none."""

import html
import re

from streamlit.testing.v1 import AppTest

from pages.shell.server import APP


class Visitor:
    def __init__(self, page=None, *, manuscript=None, secrets=None):
        self.app = AppTest.from_file(str(APP), default_timeout=120)
        # Without any, Streamlit would read the developer's own.
        self.app.secrets.update(secrets or {"unused": ""})
        self.run()
        if page:
            self.app.switch_page(page)
        if manuscript:
            self.app.query_params["manuscript"] = manuscript
        if page or manuscript:
            self.run()

    def run(self):
        self.app.run()
        assert not self.app.exception
        return self

    @property
    def text(self):
        markup = " ".join(it.proto.body for it in self.app.get("html"))
        markup = re.sub(r"<(style|script)>.*?</\1>", "", markup, flags=re.DOTALL)
        return " ".join(html.unescape(re.sub(r"<[^>]+>", " ", markup)).split())

    def buttons(self, label):
        return [it for it in self.app.button if it.label == label]

    def click(self, label, number=0):
        self.buttons(label)[number].click()
        return self.run()

    def field(self, kind, label, number=0):
        return [it for it in getattr(self.app, kind) if it.label == label][number]

    def set(self, kind, label, value, number=0):
        self.field(kind, label, number).set_value(value)
        return self.run()

    def submit(self, label, fields):
        """Fills a form in. `fields` gives the value of each (kind, label)."""
        for (kind, name), value in fields.items():
            self.field(kind, name).set_value(value)
        return self.click(label)
