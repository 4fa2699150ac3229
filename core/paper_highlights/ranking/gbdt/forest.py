"""Runs a LightGBM regression model from its text file, with NumPy alone.

Importing LightGBM loads scikit-learn and pandas, which costs two of the three seconds that a cold
command may take. A test holds the predictions to LightGBM's own.
"""

import numpy as np
from numpy.typing import NDArray

from paper_highlights.ranking.terms import Floats

_ROWS_AT_ONCE = 512


class Forest:
    """All trees' nodes in one set of arrays. A leaf is a node that leads to itself."""

    def __init__(self, text: str) -> None:
        head, *trees = text[: text.index("end of trees")].split("\nTree=")
        self.text = text
        self.feature_names = _fields(head)["feature_names"]
        features: list[int] = []
        thresholds: list[float] = []
        children: list[int] = []
        values: list[float] = []
        roots = []
        for tree in map(_fields, trees):
            root, splits, leaves = len(values), len(tree["split_feature"]), len(tree["leaf_value"])
            roots.append(root)
            features += [*map(int, tree["split_feature"]), *[0] * leaves]
            thresholds += [*map(float, tree["threshold"]), *[0.0] * leaves]
            values += [*[0.0] * splits, *map(float, tree["leaf_value"])]
            for pair in zip(tree["left_child"], tree["right_child"], strict=True):
                # LightGBM writes leaf n as ~n.
                children += [root + (child if child >= 0 else splits + ~child) for child in map(int, pair)]
            children += [root + splits + leaf for leaf in range(leaves) for _ in range(2)]
        self._features, self._children, self._roots = (
            np.array(each, dtype=np.intp) for each in (features, children, roots)
        )
        self._thresholds, self._values = np.array(thresholds), np.array(values)

    def predict(self, rows: NDArray[np.float32]) -> Floats:
        """`rows` hold no missing values."""
        parts = [self._walk(rows[at : at + _ROWS_AT_ONCE]) for at in range(0, len(rows), _ROWS_AT_ONCE)]
        return np.concatenate([np.zeros(0), *parts])

    def _walk(self, rows: NDArray[np.float32]) -> Floats:
        cells, offsets = rows.ravel(), np.arange(len(rows))[:, None] * rows.shape[1]
        nodes = np.tile(self._roots, (len(rows), 1))
        while True:
            right = cells.take(offsets + self._features.take(nodes)) > self._thresholds.take(nodes)
            following = self._children.take(2 * nodes + right)
            if np.array_equal(following, nodes):
                return np.asarray(self._values.take(nodes).sum(axis=1))
            nodes = following


def _fields(block: str) -> dict[str, list[str]]:
    return {key: value.split() for key, _, value in (line.partition("=") for line in block.splitlines())}
