"""Run the evalsets against the configured model: `python -m evals.run [SET]...`."""

import asyncio
import os
from itertools import product
from unittest.mock import patch

import click
from google.adk.evaluation.agent_evaluator import AgentEvaluator
from google.adk.evaluation.eval_config import EvalConfig
from google.adk.evaluation.eval_set import EvalSet

from evals import sets
from evals.pit_wall.agent import root_agent
from pitwall.settings import Settings


@click.command()
@click.argument("names", nargs=-1, type=click.Choice(sets.NAMES))
@click.option("--voice", type=click.Choice(sets.VOICES), help="Run in this voice alone.")
@click.option("--judge", help="The Gemini model that judges the replies.")
@click.option("--details", is_flag=True, help="Print every reply beside its reference.")
def main(names: tuple[str, ...], voice: str | None, judge: str | None, details: bool) -> None:
    """Run the evalsets, or those named, in both voices. Exits with 1 if a case fails."""
    key = Settings.load().google_api_key
    if key is None:
        raise click.ClickException("GOOGLE_API_KEY is not set, and the judge is a Gemini model")
    # ADK's judge reads the environment, not .env.
    os.environ["GOOGLE_API_KEY"] = key.get_secret_value()
    failed = False
    for spoken, name in product([voice] if voice else sets.VOICES, names or sets.NAMES):
        failures = asyncio.run(evaluate(*sets.load(name, judge), details, spoken))
        click.echo(f"{name}, {spoken} voice: {failures or 'passed'}")
        failed = failed or bool(failures)
    raise SystemExit(1 if failed else 0)


async def evaluate(
    cases: EvalSet, config: EvalConfig, details: bool = False, voice: str | None = None
) -> str | None:
    """Return ADK's account of the failures, if there are any. `voice` overrides the setting."""
    try:
        with patch.dict(os.environ, {"PITWALL_VOICE": voice} if voice else {}):
            await AgentEvaluator.evaluate_eval_set(
                root_agent,
                cases,
                eval_config=config,
                num_runs=1,
                parallelism=1,
                print_detailed_results=details,
            )
    except AssertionError as failures:
        return str(failures)
    return None


if __name__ == "__main__":
    main()
