"""Choosing sentences as an integer program, which HiGHS solves exactly."""

import math
from collections import defaultdict
from collections.abc import Mapping, Sequence

import highspy
import numpy as np

from robo_cli.errors import RoboError
from robo_cli.settings import Settings
from robo_cli.summarizers.pool import Pool


class Program:
    """Variable n says whether candidate n is chosen. All variables run from 0 to 1."""

    def __init__(self, pool: Pool, settings: Settings, allowed: Sequence[bool]) -> None:
        self.count = len(pool)
        self.solver = highspy.Highs()  # type: ignore[no-untyped-call]
        # No gap and no time limit: the answer must not depend on the clock.
        for option, value in {"output_flag": False, "mip_rel_gap": 0.0, "threads": 1}.items():
            self.solver.setOptionValue(option, value)
        for index in range(self.count):
            self.variable(whole=True, upper=float(allowed[index]))
        self.at_most(settings.word_budget, dict(enumerate(pool.lengths)))
        self.at_most(settings.sentence_budget, dict.fromkeys(range(self.count), 1))
        twins = defaultdict[int, dict[int, float]](dict)
        for index, twin in enumerate(pool.twins):
            twins[twin][index] = 1
        for group in twins.values():
            if len(group) > 1:
                self.at_most(1, group)

    def variable(self, gain: float = 0, *, whole: bool = False, upper: float = 1) -> int:
        index = self.solver.getNumCol()
        self.solver.addVar(0, upper)
        self.solver.changeColCost(index, -gain)
        if whole:
            self.solver.changeColIntegrality(index, highspy.HighsVarType.kInteger)
        return index

    def at_most(self, bound: float, terms: Mapping[int, float]) -> None:
        indices, factors = np.fromiter(terms, np.int32), np.fromiter(terms.values(), float)
        self.solver.addRow(-math.inf, bound, len(terms), indices, factors)

    def solve(self) -> list[int]:
        # On its own thread, so that Ctrl-C is heard.
        self.solver.HandleUserInterrupt = True
        self.solver.startSolve()
        try:
            while not self.solver.wait(0.05)[0]:
                pass
        finally:
            self.solver.cancelSolve()  # type: ignore[no-untyped-call]
            self.solver.wait()
        if self.solver.getModelStatus() != highspy.HighsModelStatus.kOptimal:
            raise RoboError(f"HiGHS stopped short: {self.solver.getModelStatus().name}")
        values = self.solver.getSolution().col_value[: self.count]
        return [index for index, value in enumerate(values) if value > 0.5]
