"""Monte Carlo experiments that test a result's stated bound, and can fail."""

from symbounds.montecarlo.experiments import Experiment, experiment
from symbounds.montecarlo.lab import Lab

__all__ = ["Experiment", "Lab", "experiment"]
