"""Sets the paper's claims beside our sweeps on RPM2, in docs/paper.md. `make paper` runs both."""

import shutil
import sys
from itertools import product
from pathlib import Path

import numpy as np
from common import ROOT, publish, relative_gain

from robo_cli.reporting.published import published_curves
from robo_cli.reporting.tables import with_interval
from robo_cli.results.loading import load
from robo_cli.settings import spell
from robo_cli.statistics.resampling import mean_intervals

RESULTS = Path(sys.argv[1] if len(sys.argv) > 1 else "results")
BY_K, BY_LAMBDA, SENSITIVITY = (
    load(RESULTS / name / "rpm2") for name in ("k", "lambda", "sensitivity")
)
FIGURE_1, FIGURE_2 = published_curves("lambda"), published_curves("k")["robo"]
MEASURES = BY_LAMBDA.axes["measure"]


def scores(run, **point):
    """Per cluster, for the one system at this point."""
    [number] = [n for n, system in enumerate(run.systems) if system.point == point]
    return run.values(run.quantity("rouge2", "recall"))[number]


def at(measure, balance):
    return scores(BY_LAMBDA, measure=measure, **{"lambda": balance})


def grid():
    """Each point of the sensitivity grid, with every measure's scores there."""
    axes = {axis: values for axis, values in SENSITIVITY.axes.items() if axis != "measure"}
    for values in product(*axes.values()):
        point = dict(zip(axes, values, strict=True))
        yield (
            point,
            {measure: scores(SENSITIVITY, measure=measure, **point) for measure in MEASURES},
        )


def across_settings(rival):
    """The verdict on ROBO's lead over a rival, from the whole grid."""
    points = [
        (point, relative_gain(found["robo"], found[rival]).low > 0) for point, found in grid()
    ]
    clear = [point for point, significant in points if significant]
    if len(clear) in (0, len(points)):
        return "holds" if clear else "does not hold"
    levels = dict.fromkeys(level for point, _ in points for level in point.items())
    never = [f"{a} {spell(v)}" for a, v in levels if not any(point[a] == v for point in clear)]
    verdict = f"depends on a setting: clear in {len(clear)} of {len(points)}"
    return f"{verdict}, never with {' or '.join(never)}" if never else verdict


def claim(text, published, ours, theirs, verdict=None):
    found = relative_gain(ours, theirs)
    verdict = verdict or ("holds" if found.low > 0 else "does not hold")
    return [text, published, with_interval(found, sign="+", digits=1) + " %", verdict]


def percent(ours, theirs):
    return f"{100 * (ours / theirs - 1):+z.0f} %"


def claims():
    def k(value):
        return scores(BY_K, k=value)

    robo = at("robo", 0.8)
    rival = max(MEASURES[1:], key=lambda measure: at(measure, 0.8).mean())
    at_one = max((m for m in MEASURES if m != "cosine"), key=lambda m: at(m, 1).mean())
    beyond = relative_gain(k(2), k(1.5))
    return [
        claim(
            "ROBO beats cosine at lambda 0.8",
            "+14 %",
            robo,
            at("cosine", 0.8),
            across_settings("cosine"),
        ),
        claim(
            "ROBO beats Levenshtein at lambda 0.8",
            "+9 %",
            robo,
            at("levenshtein", 0.8),
            across_settings("levenshtein"),
        ),
        claim(
            f"ROBO is first at lambda 0.8 (against {rival})",
            percent(FIGURE_1["robo"][0.8], FIGURE_1[rival][0.8]),
            robo,
            at(rival, 0.8),
            across_settings(rival),
        ),
        claim(
            f"Cosine wins at lambda 1 (against {at_one})",
            percent(FIGURE_1["cosine"][1], FIGURE_1[at_one][1]),
            at("cosine", 1),
            at(at_one, 1),
        ),
        claim(
            "The score rises with k (1.5 against 1)",
            percent(FIGURE_2[1.5], FIGURE_2[1]),
            k(1.5),
            k(1),
            across_settings("levenshtein"),  # which is ROBO at k = 1
        ),
        claim(
            "The score rises with k (1.5 against 0.1)",
            percent(FIGURE_2[1.5], FIGURE_2[0.1]),
            k(1.5),
            k(0.1),
        ),
        [
            "It is flat from there (2 against 1.5)",
            percent(FIGURE_2[2], FIGURE_2[1.5]),
            with_interval(beyond, sign="+", digits=1) + " %",
            "holds" if beyond.low < 0 < beyond.high else "does not hold",
        ],
    ]


def sensitivity():
    """A row for each stop list, over all its settings of stemming and idf."""
    for stop_words in SENSITIVITY.axes["stop-words"]:
        points = [found for point, found in grid() if point["stop-words"] == stop_words]
        means = [found["robo"].mean() for found in points]
        counts = [
            sum(relative_gain(found["robo"], found[other]).low > 0 for found in points)
            for other in ("cosine", "levenshtein")
        ]
        counts.append(sum(max(found, key=lambda m: found[m].mean()) == "robo" for found in points))
        span = f"{min(means):.3f} to {max(means):.3f}"
        yield [stop_words, span, *(f"{count} of {len(points)}" for count in counts)]


def correlation(curve, ours):
    return f"{np.corrcoef(list(curve.values()), [ours(x).mean() for x in curve])[0, 1]:.2f}"


def main():
    means = mean_intervals(np.array([at(measure, 0.8) for measure in MEASURES]))
    rows = [
        [m, f"{FIGURE_1[m][0.8]:.3f}", with_interval(mean, digits=3)]
        for m, mean in zip(MEASURES, means, strict=True)
    ]
    header, signed = (
        ["Measure", "Paper", "Ours, with 95% interval"],
        [BY_LAMBDA.systems[0].signature],
    )
    publish("README.md", "measures", header, rows)
    shapes = [correlation(FIGURE_1[m], lambda x, m=m: at(m, x)) for m in MEASURES]
    rows = [[*row, shape] for row, shape in zip(rows, shapes, strict=True)]
    over_k = correlation(FIGURE_2, lambda x: scores(BY_K, k=x))
    signed.insert(0, f"Over k, the two ROBO curves have r = {over_k}.")
    publish(
        "docs/paper.md", "measures", [*header, "r between the curves over lambda"], rows, signed
    )
    publish(
        "docs/paper.md",
        "claims",
        ["Claim", "Paper", "Ours, with 95% interval", "Verdict"],
        claims(),
    )
    header = ["Stop words", "ROBO", "Clearly over cosine", "Clearly over Levenshtein", "First"]
    publish("docs/paper.md", "sensitivity", header, list(sensitivity()))
    for axis in "k", "lambda":
        shutil.copyfile(
            RESULTS / axis / "rpm2" / f"{axis}-paper.png", ROOT / "docs" / "figures" / f"{axis}.png"
        )


if __name__ == "__main__":
    main()
