"""A file that hangs or crashes the PDF library fails alone."""

import os
import subprocess
import sys
import time
import zlib
from concurrent.futures import ThreadPoolExecutor

import psutil
import pymupdf
import pytest

from paper_highlights.errors import UnreadableManuscript
from paper_highlights.reading.pdf import isolation, read_pdf
from tests.reading.pdf.typesetting import TITLE, Paper

SAMPLE = Paper().opening().bytes()


@pytest.fixture(autouse=True)
def fresh_workers():
    isolation.POOL.close()
    yield
    isolation.POOL.close()


def endless():
    """Forty drawings, each of which draws the one before it twice."""
    document = pymupdf.open(stream=SAMPLE)
    inner = None
    for _ in range(40):
        xref = document.get_new_xref()
        resources = f"/Resources<</XObject<</X {inner} 0 R>>>>" if inner else ""
        document.update_object(xref, f"<</Subtype/Form/BBox[0 0 9 9]{resources}>>")
        document.update_stream(xref, b"/X Do /X Do" if inner else b"0 0 1 1 re f")
        inner = xref
    page = document[0]
    document.xref_set_key(page.xref, "Resources", f"<</XObject<</X {inner} 0 R>>>>")
    document.update_stream(page.get_contents()[0], b"/X Do")
    return document.tobytes()


def title_of(data):
    return read_pdf(data, name="paper.pdf").title


def ends(process):
    """An orphan may stay a zombie for as long as nothing collects it."""
    for _ in range(300):
        try:
            if process.status() == psutil.STATUS_ZOMBIE:
                return True
        except psutil.NoSuchProcess:
            return True
        time.sleep(0.1)
    return False


def test_one_worker_serves_file_after_file_even_after_a_refusal():
    title_of(SAMPLE)
    [worker] = isolation.POOL.idle
    with pytest.raises(UnreadableManuscript):
        title_of(b"%PDF-1.7")
    assert title_of(SAMPLE) == TITLE
    assert isolation.POOL.idle == [worker]


def test_uploads_at_the_same_moment_each_get_their_own_paper():
    titles = [f"What moss does to roof number {number} in summer" for number in range(8)]
    files = [Paper().write(title, size=17).sections().bytes() for title in titles]
    with ThreadPoolExecutor(8) as threads:
        assert list(threads.map(title_of, files)) == titles
    assert len(isolation.POOL.idle) <= isolation.MAX_IDLE


def test_a_file_that_hangs_the_library_fails_alone(monkeypatch):
    monkeypatch.setattr(isolation, "PAGE_SECONDS", 3.0)
    with ThreadPoolExecutor(1) as threads:
        hanging = threads.submit(title_of, endless())
        assert title_of(SAMPLE) == TITLE
        with pytest.raises(UnreadableManuscript, match="takes too long"):
            hanging.result()
    assert title_of(SAMPLE) == TITLE


def test_a_file_that_is_slow_page_after_page_is_given_up(monkeypatch):
    monkeypatch.setattr(isolation, "FILE_SECONDS", -1.0)
    with pytest.raises(UnreadableManuscript, match="takes too long"):
        title_of(SAMPLE)


def test_a_worker_that_dies_on_a_file_costs_only_that_file():
    title_of(SAMPLE)
    [worker], data = isolation.POOL.idle, endless()
    with ThreadPoolExecutor(1) as threads:
        doomed = threads.submit(title_of, data)
        while isolation.POOL.idle:
            time.sleep(0.01)
        time.sleep(0.3)
        worker.process.kill()
        with pytest.raises(UnreadableManuscript, match="damaged"):
            doomed.result()
    assert title_of(SAMPLE) == TITLE


def test_a_worker_that_died_while_idle_is_replaced():
    title_of(SAMPLE)
    [worker] = isolation.POOL.idle
    worker.process.kill()
    worker.process.wait()
    assert title_of(SAMPLE) == TITLE


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux holds a process to a limit on its memory")
def test_a_file_that_would_fill_the_memory_is_refused(monkeypatch):
    monkeypatch.setattr(isolation, "MEMORY_BYTES", 400 * 1024**2)
    document = pymupdf.open(stream=SAMPLE)
    stream = document[0].get_contents()[0]
    flood = b"BT /F0 1 Tf " + b"72 400 Td (%s) Tj -72 -400 Td " % (b"\x00A" * 200) * 40_000 + b"ET"
    document.update_stream(stream, zlib.compress(flood), compress=False)
    document.xref_set_key(stream, "Filter", "/FlateDecode")
    with pytest.raises(UnreadableManuscript, match="memory"):
        title_of(document.tobytes())
    assert title_of(SAMPLE) == TITLE


def test_a_python_that_cannot_be_started_is_named_as_the_cause(monkeypatch, tmp_path):
    monkeypatch.setattr(sys, "executable", str(tmp_path / "missing"))
    with pytest.raises(UnreadableManuscript, match="does not start"):
        title_of(SAMPLE)


@pytest.mark.skipif(not hasattr(os, "fork"), reason="Windows does not fork")
@pytest.mark.filterwarnings("ignore::DeprecationWarning")
def test_a_forked_process_does_not_share_its_parent_s_worker():
    title_of(SAMPLE)
    if not (child := os.fork()):
        os._exit(len(isolation.POOL.idle))
    assert os.waitpid(child, 0)[1] == 0
    assert title_of(SAMPLE) == TITLE


SCRIPT = """
import os, sys
from paper_highlights.reading.pdf import isolation, read_pdf
print(read_pdf(sys.stdin.buffer.read(), name="paper.pdf").title, "pymupdf" in sys.modules)
print(isolation.POOL.idle[0].process.pid, flush=True)
os._exit(0)
"""


def test_a_plain_script_hears_nothing_of_the_library_and_leaves_no_worker_behind(tmp_path):
    script = tmp_path / "script.py"
    script.write_text(SCRIPT)
    damaged = SAMPLE[: SAMPLE.rindex(b"\nxref")]
    done = subprocess.run([sys.executable, script], input=damaged, capture_output=True, check=True)
    said, worker = done.stdout.decode().splitlines()
    assert (said, done.stderr) == (f"{TITLE} False", b"")
    assert not psutil.pid_exists(int(worker)) or ends(psutil.Process(int(worker)))
