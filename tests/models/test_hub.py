from tests import corpora, tiny_models
from tests.models.hubs import hub, run_python  # noqa: F401

SCRIPT = """
import json, sys
from paper_highlights import read
from paper_highlights.engine import load_engine
for wait in (False, True):
    ranking = load_engine(fit="none", model="some/base", wait=wait).ranker.score(read(sys.argv[1]))
    print(json.dumps([ranking.ranker, ranking.notices]))
"""


def test_a_model_is_fetched_once_without_its_code_while_gbdt_answers(hub, tmp_path):  # noqa: F811
    hub.folder = tiny_models.classifier(tmp_path / "model")
    (hub.folder / "custom.py").write_text("")
    file = corpora.write(tmp_path / "one.jsonl", [corpora.paper(1)])

    meanwhile, afterwards = run_python(SCRIPT, file).lines
    assert meanwhile[0] == "gbdt"
    assert "being downloaded" in meanwhile[1][0]
    assert afterwards == ["gbdt+thext", []]
    assert not any("custom.py" in path for path in hub.requests)

    hub.requests.clear()
    assert run_python(SCRIPT, file).lines == [["gbdt+thext", []]] * 2
    assert hub.requests == []
