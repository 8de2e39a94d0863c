"""Rescoring by a masked or a causal model from Hugging Face."""

from wenzi.core.errors import needing
from wenzi.pipeline.pipeline import Pipeline
from wenzi.pipeline.rescoring import Rescorer


def load(pipeline: Pipeline) -> Rescorer | None:
    if not pipeline.settings.is_neural(pipeline.language.code):
        return None
    with needing("neural"):
        from wenzi.rescore.neural.rescorer import NeuralRescorer
    usual = pipeline.language.neural_model
    return NeuralRescorer(usual._replace(name=pipeline.settings.neural_model or usual.name), pipeline.script)
