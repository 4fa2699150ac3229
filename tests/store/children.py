"""Running a function in forked processes, for what must not happen to the tests' own."""

import multiprocessing

from paper_highlights.errors import HighlightsError


def in_children(function, count=1):
    """What each returned, or the message of the refusal that it met. They all start at the same moment."""
    context = multiprocessing.get_context("fork")
    results, start = context.SimpleQueue(), context.Barrier(count)

    def run():
        start.wait()
        try:
            results.put(function())
        except Exception as error:
            results.put(str(error) if isinstance(error, HighlightsError) else error)

    children = [context.Process(target=run) for _ in range(count)]
    for child in children:
        child.start()
    for child in children:
        child.join()
    return [results.get() for child in children if child.exitcode == 0]
