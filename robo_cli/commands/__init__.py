"""The command line: parse, call, print. A command imports what it needs only when it runs."""

import click

from robo_cli import __version__, _kernel
from robo_cli.commands.align import align
from robo_cli.commands.check import check
from robo_cli.commands.compare import compare
from robo_cli.commands.corpus import corpus
from robo_cli.commands.correlate import correlate
from robo_cli.commands.evaluate import evaluate
from robo_cli.commands.evaluate_pairs import evaluate_pairs
from robo_cli.commands.match import match
from robo_cli.commands.plot import plot
from robo_cli.commands.report import report
from robo_cli.commands.score import score
from robo_cli.commands.summarize import summarize
from robo_cli.commands.sweep import sweep, sweep_k, sweep_lambda
from robo_cli.commands.terminal import RoboGroup


@click.group(
    "robo",
    cls=RoboGroup,
    sections={
        "Summarize, and check a summary": [summarize, check],
        "Score and compare systems": [score, evaluate, compare, correlate, corpus],
        "Run experiments": [sweep_k, sweep_lambda, sweep, plot, report],
        "Compare sentences": [align, match, evaluate_pairs],
    },
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
)
@click.version_option(__version__, message=f"robo %(version)s, kernel {_kernel.variants()[0]}")
def main() -> None:
    """Compare sentences, summarize document clusters and evaluate summaries.

    \b
    Example:
      robo summarize articles/ --words 80
    """
