"""Scenario files, which run on any rig. docs/scenarios.md lists the verbs."""

from safeprop_sim.scenario.parse import Scenario, load_scenario, shipped_scenarios
from safeprop_sim.scenario.run import Failure, Result, run_scenario
from safeprop_sim.scenario.steps import Step

__all__ = [
    "Failure",
    "Result",
    "Scenario",
    "Step",
    "load_scenario",
    "run_scenario",
    "shipped_scenarios",
]
