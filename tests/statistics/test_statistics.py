import numpy as np
import pytest
from scipy import stats
from sklearn.metrics import roc_auc_score

from robo_cli.statistics import agreement
from robo_cli.statistics.resampling import holm, interval, mean_intervals, permutation_tests


def permutation_p(gaps):
    return permutation_tests(gaps[None])[0]


def sample(seed, count):
    return np.random.default_rng(seed).normal(0.3, 1, count)


@pytest.mark.parametrize("count", [15, 200])
def test_intervals_agree_with_scipy(count):
    values = sample(0, count)
    theirs = stats.bootstrap([values], np.mean, method="percentile", rng=1).confidence_interval
    [ours] = mean_intervals(values[None])
    assert ours == pytest.approx((values.mean(), *theirs), abs=0.04 * (theirs.high - theirs.low))
    assert mean_intervals(np.array([sample(1, count), values]))[1] == ours
    general = interval(lambda counts: counts @ values / count, count, 10_000)
    assert general == pytest.approx(ours)


@pytest.mark.parametrize(("count", "tolerance"), [(2, 1e-12), (9, 1e-12), (15, 1e-12), (40, 0.015)])
def test_permutation_test_agrees_with_scipy(count, tolerance):
    gaps = sample(count, count).round(1)
    theirs = stats.permutation_test(
        [gaps], np.mean, permutation_type="samples", n_resamples=40_000, rng=0
    )
    assert permutation_p(gaps) == pytest.approx(theirs.pvalue, abs=tolerance)


def test_p_is_never_zero_and_is_one_for_no_difference():
    assert permutation_p(np.ones(100)) == 1 / 10_001
    assert permutation_p(np.zeros(5)) == 1


def test_a_row_has_the_same_p_beside_others():
    rows = np.array([sample(seed, 40) - 0.2 for seed in range(60)])
    assert permutation_tests(rows)[7] == permutation_p(rows[7])


@pytest.mark.parametrize("power", [1, 3])
def test_the_limits_for_many_clusters_agree_with_resampling(power):
    values = np.random.default_rng(0).exponential(size=2_500) ** power
    theirs = stats.bootstrap([values], np.mean, method="percentile", rng=1, batch=200)
    low, high = theirs.confidence_interval
    [ours] = mean_intervals(values[None])
    assert ours == pytest.approx((values.mean(), low, high), abs=0.02 * (high - low))
    gaps = values - values.mean() + 1.8 * values.std() / 50
    flips = np.random.default_rng(1).choice([-1, 1], (4_000, len(gaps)))
    assert permutation_p(gaps) == pytest.approx((abs(flips @ gaps) >= gaps.sum()).mean(), abs=0.015)


def test_a_few_differences_among_many_ties_are_tested_exactly():
    gaps = np.zeros(5_000)
    assert permutation_p(gaps) == 1
    gaps[:3] = 1
    assert permutation_p(gaps) == 2 / 8


def test_a_few_differences_among_near_ties_are_resampled():
    gaps = np.random.default_rng(0).normal(0, 1e-4, 2_500)
    gaps[:5] = 1
    # The five decide alone. The normal limit would give p = 0.025.
    assert permutation_p(gaps - gaps[5:].mean() - 1e-5) == pytest.approx(2 / 32, abs=0.01)
    gaps[1:5] = 0
    theirs = stats.bootstrap([gaps], np.mean, method="percentile", rng=1, batch=200)
    assert mean_intervals(gaps[None])[0][1:] == pytest.approx(theirs.confidence_interval, abs=2e-5)


def test_a_row_with_gaps_is_the_row_of_its_values():
    rows = np.array([sample(seed, 20) for seed in range(4)])
    rows[0, :3] = rows[1, 10:13] = rows[3] = np.nan
    alone = [row[~np.isnan(row)][None] for row in rows[:3]]
    *intervals, no_interval = mean_intervals(rows)
    *tests, no_test = permutation_tests(rows)
    assert intervals == [mean_intervals(row)[0] for row in alone]
    assert tests == [permutation_tests(row)[0] for row in alone]
    assert np.isnan([*no_interval, no_test]).all()


def test_holm():
    found = holm([0.04, 0.01, np.nan, 0.03, 0.6])
    assert found == pytest.approx([0.09, 0.04, np.nan, 0.09, 0.6], nan_ok=True)


@pytest.mark.parametrize("seed", range(5))
def test_agreement_on_a_resample_with_ties(seed):
    scores = sample(seed, 60).round(1)
    ratings = (scores + sample(seed + 9, 60)).round()
    labels = (ratings > 0).astype(float)
    drawn = np.random.default_rng(seed).integers(60, size=60)
    counts, x, y, truth = (
        np.bincount(drawn, minlength=60).astype(float),
        scores[drawn],
        ratings[drawn],
        labels[drawn],
    )
    assert agreement.spearman(scores, ratings)(counts) == pytest.approx(
        stats.spearmanr(x, y).statistic
    )
    assert agreement.pearson(scores, ratings)(counts) == pytest.approx(
        stats.pearsonr(x, y).statistic
    )
    assert agreement.auc(scores, labels)(counts) == pytest.approx(roc_auc_score(truth, x))
    best = max(((x >= threshold) == truth).mean() for threshold in [*x, np.inf])
    assert agreement.best_accuracy(scores, labels)(counts) == pytest.approx(best)
    assert ((x >= agreement.best_threshold(x, truth)) == truth).mean() == best
