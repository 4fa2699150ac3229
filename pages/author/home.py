"""The first page: the upload field, or the workbench of the manuscript that the link names."""

from pages.author.start import start
from pages.author.workbench import workbench
from pages.widgets.desk import current_office
from pages.widgets.places import linked_manuscript

if manuscript_id := linked_manuscript():
    workbench(current_office().desk(manuscript_id))
else:
    start(current_office())
