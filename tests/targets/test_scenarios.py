import pytest

from safeprop_sim.scenario import load_scenario, run_scenario, shipped_scenarios


@pytest.mark.parametrize("path", shipped_scenarios(), ids=lambda path: path.stem)
def test_shipped_scenario(safe, path):
    result = run_scenario(load_scenario(path), safe.rig)
    assert result.passed, str(result.failure)
    assert result.checks_passed
