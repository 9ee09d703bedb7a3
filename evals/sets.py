"""The evalsets and their criteria."""

from pathlib import Path

from google.adk.evaluation.eval_config import EvalConfig
from google.adk.evaluation.eval_set import EvalSet

# Two sets, because criteria apply to a whole set, and IN_ORDER passes any calls when none is
# expected.
NAMES = ("pit_wall", "pit_wall_guardrails")
VOICES = ("facts", "model")
FOLDER = Path(__file__).parent / "pit_wall"


def load(name: str, judge: str | None = None) -> tuple[EvalSet, EvalConfig]:
    """Read a set and its criteria, with another judge if one is named."""
    cases = EvalSet.model_validate_json((FOLDER / f"{name}.evalset.json").read_bytes())
    config = (FOLDER / f"{name}.config.json").read_text("utf-8")
    return cases, EvalConfig.model_validate_json(
        config.replace("gemini-flash-latest", judge) if judge else config
    )
