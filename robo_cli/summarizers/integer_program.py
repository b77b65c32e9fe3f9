"""Choosing sentences as an integer program, which HiGHS solves exactly."""

import math
from collections import defaultdict
from collections.abc import Iterable, Mapping
from concurrent.futures import ThreadPoolExecutor, wait

import highspy
import numpy as np

from robo_cli.errors import RoboError
from robo_cli.summarizers.budget import Budget
from robo_cli.text.prepared import Mask


class IntegerProgram:
    """Variable n says whether sentence n is chosen. All variables run from 0 to 1."""

    def __init__(self, budget: Budget, allowed: Mask) -> None:
        pool, allowed = budget.pool, allowed & budget.open
        self.count = len(pool)
        self.solver = highspy.Highs()  # type: ignore[no-untyped-call]
        # No gap and no time limit: the answer must not depend on the clock.
        for option, value in {"output_flag": False, "mip_rel_gap": 0.0, "threads": 1}.items():
            self.solver.setOptionValue(option, value)
        self.solver.HandleUserInterrupt = True
        for index in range(self.count):
            self.variable(integer=True, upper=float(allowed[index]))
        self.at_most(budget.words, dict(enumerate(pool.lengths.tolist())))
        self.at_most(budget.sentences, dict.fromkeys(range(self.count), 1))
        self.at_most(1, dict.fromkeys(np.flatnonzero(pool.flags.headline).tolist(), 1))
        for dependent in np.flatnonzero(budget.starts < np.arange(self.count)).tolist():
            self.bound_by([dependent], limit_terms={dependent - 1: 1})
        for opening in np.flatnonzero(budget.needs_next).tolist():
            self.bound_by([opening], limit_terms={opening + 1: 1})
        duplicates = defaultdict[int, dict[int, float]](dict)
        for index, first in enumerate(pool.first_duplicate.tolist()):
            duplicates[first][index] = 1
        for group in duplicates.values():
            if len(group) > 1:
                self.at_most(1, group)

    def variable(self, gain: float = 0, *, integer: bool = False, upper: float = 1) -> int:
        index = self.solver.getNumCol()
        self.solver.addVar(0, upper)
        self.solver.changeColCost(index, -gain)
        if integer:
            self.solver.changeColIntegrality(index, highspy.HighsVarType.kInteger)
        return index

    def set_gains(self, gains: Mapping[int, float]) -> None:
        for variable, gain in gains.items():
            self.solver.changeColCost(variable, -gain)

    def at_most(self, bound: float, terms: Mapping[int, float]) -> None:
        indices, factors = np.fromiter(terms, np.int32), np.fromiter(terms.values(), float)
        self.solver.addRow(-math.inf, bound, len(terms), indices, factors)

    def bound_by(self, variables: Iterable[int], limit_terms: Mapping[int, float]) -> None:
        """Keep the sum of some variables within a weighted sum of others."""
        limit = {variable: -factor for variable, factor in limit_terms.items()}
        self.at_most(0, dict.fromkeys(variables, 1.0) | limit)

    def solve(self) -> list[int]:
        # The solver runs on a thread so that Ctrl-C is heard. highspy's own startSolve is not used,
        # as all solvers would share its thread.
        with ThreadPoolExecutor(1) as thread:
            solving = thread.submit(self.solver.run)
            try:
                while not solving.done():
                    wait([solving], timeout=0.05)
            except BaseException:
                self.solver.cancelSolve()  # type: ignore[no-untyped-call]
                raise
        solving.result()
        if self.solver.getModelStatus() != highspy.HighsModelStatus.kOptimal:
            raise RoboError(f"HiGHS stopped short: {self.solver.getModelStatus().name}")
        values = self.solver.getSolution().col_value[: self.count]
        return [index for index, value in enumerate(values) if value > 0.5]
