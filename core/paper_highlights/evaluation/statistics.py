"""Intervals and paired tests over papers."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from scipy import stats

RESAMPLES = 2000


@dataclass(frozen=True, slots=True)
class PairedTest:
    """The mean difference, and the two-sided p-value of the paired t-test."""

    difference: float
    p: float


def interval(values: Sequence[float]) -> tuple[float, float]:
    """The 95% percentile bootstrap interval of the mean. Seeded, so that a report can be repeated."""
    random, sample = np.random.default_rng(0), np.array(values)
    means = [random.choice(sample, len(sample)).mean() for _ in range(RESAMPLES)]
    low, high = np.quantile(means, [0.025, 0.975])
    return float(low), float(high)


def paired_test(ours: Sequence[float], theirs: Sequence[float]) -> PairedTest:
    differences = np.array(ours) - np.array(theirs)
    mean = float(differences.mean())
    if len(differences) < 2 or not differences.any():
        return PairedTest(mean, 1.0)
    # The test is undefined without spread, where every paper gains or loses alike.
    if np.allclose(differences, mean, atol=1e-12):
        return PairedTest(mean, 0.0)
    return PairedTest(mean, float(stats.ttest_rel(ours, theirs).pvalue))
