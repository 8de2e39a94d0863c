"""Language models that see more than two words (Gao and Suzuki 2004), and a reranker that weighs them."""

from wenzi.pipeline.pipeline import Pipeline
from wenzi.pipeline.rescoring import Rescorer


def load(pipeline: Pipeline) -> Rescorer | None:
    if not pipeline.model.reranker:
        return None
    from wenzi.rescore.structured.reranker import Reranker, StructuredRescorer

    return StructuredRescorer(Reranker.of(pipeline.model.reranker), pipeline)
