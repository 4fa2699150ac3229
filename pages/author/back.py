"""Leads from a manuscript to the first page, where Streamlit's own link would keep the manuscript open."""

from pages.widgets.places import HOME, open_page

open_page(HOME, None)
