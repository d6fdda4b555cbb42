"""The verdict on a run, in words and as JUnit XML."""

from collections import Counter
from pathlib import Path

import junitparser

from safeprop.hil import parts
from safeprop.hil.check import Outcome
from safeprop_sim.rig import Config


def passed(outcomes: list[Outcome]) -> bool:
    return not any(outcome.verdict in ("failed", "error") for outcome in outcomes)


def physical_coverage(outcomes: list[Outcome], config: Config) -> dict[str, list[str]]:
    """Each fitted part, by what is known of it. A part is good only if all its checks passed."""
    coverage: dict[str, list[str]] = {"good": [], "faulty": [], "unchecked": []}
    for part in parts.fitted(config):
        verdicts = {outcome.verdict for outcome in outcomes if outcome.check.part == part}
        kind = "faulty" if "failed" in verdicts else "unchecked"
        coverage["good" if verdicts == {"passed"} else kind].append(part)
    return coverage


def summary(outcomes: list[Outcome], config: Config, guided: bool) -> list[str]:
    coverage = {
        kind: ", ".join(found) for kind, found in physical_coverage(outcomes, config).items()
    }
    lines = [f"Physically checked, and good: {coverage['good'] or 'nothing'}."]
    if coverage["faulty"]:
        lines.append(f"Physically checked, and faulty: {coverage['faulty']}.")
    if coverage["unchecked"]:
        hint = "" if guided else " Run with --guided to prove the wiring by hand."
        lines.append(f"Not physically checked: {coverage['unchecked']}.{hint}")

    counts = Counter(outcome.verdict for outcome in outcomes)
    seconds = round(sum(outcome.seconds for outcome in outcomes))
    tally = (
        f"{counts['passed']} passed, {counts['failed']} failed and {counts['skipped']} skipped, "
        f"in {seconds // 60}:{seconds % 60:02}."
    )
    failures = "; ".join(outcome.check.name for outcome in outcomes if outcome.verdict == "failed")
    if counts["error"]:
        return [*lines, f"NOT FINISHED: {tally}"]
    return [*lines, f"FAILED: {tally} See: {failures}." if failures else f"PASSED: {tally}"]


def write_junit(
    path: Path, outcomes: list[Outcome], config: Config, identity: dict[str, str]
) -> None:
    results = {
        "failed": junitparser.Failure,
        "skipped": junitparser.Skipped,
        "error": junitparser.Error,
    }
    suite = junitparser.TestSuite("safeprop hil")
    coverage = physical_coverage(outcomes, config)
    properties = identity | {f"parts_{kind}": ", ".join(coverage[kind]) for kind in coverage}
    for name, value in properties.items():
        suite.add_property(name, _legal(value))
    for outcome in outcomes:
        case = junitparser.TestCase(
            _legal(outcome.check.name), f"hil.{config['BOARD']}", round(outcome.seconds, 3)
        )
        if outcome.verdict in results:
            case.result = [results[outcome.verdict](_legal(outcome.remark))]
        elif outcome.remark:
            case.system_out = _legal(outcome.remark)
        suite.add_testcase(case)
    document = junitparser.JUnitXml()
    document.add_testsuite(suite)
    document.update_statistics()  # type: ignore[no-untyped-call]
    document.write(str(path), pretty=True)


def _legal(text: str) -> str:
    """XML has no way to hold most control characters, and a file's name may have them."""
    return "".join(character if character.isprintable() else "?" for character in text)
