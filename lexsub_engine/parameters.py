"""The parameters of the papers' methods. Each default is the paper's value."""

from collections.abc import Mapping
from difflib import get_close_matches
from typing import Annotated, Any, Literal

from pydantic import BaseModel, ConfigDict, Field, ValidationError

from lexsub_engine.errors import RequestError

Share = Annotated[float, Field(ge=0, le=1)]
Count = Annotated[int, Field(ge=1, le=1000)]
Source = Annotated[str | None, Field(min_length=1, max_length=1000)]
"""A name on the hub or a local path. None means the paper's, for which a stand-in may run."""


class Parameters(BaseModel):
    model_config = ConfigDict(frozen=True, strict=True, extra="forbid", allow_inf_nan=False)

    @classmethod
    def sources(cls) -> list[str]:
        """The parameters that name a model or a file."""
        return [name for name, field in cls.model_fields.items() if field.annotation == str | None]


class LexSubDisParameters(Parameters):
    generator: Source = Field(None, description="An XLNet or a masked model such as BERT.")
    sentence_model: Source = Field(None, description="The Sentence-BERT that gives Ss.")
    discriminator: Source = Field(None, description="The ELECTRA discriminator that gives Sr.")
    embs: bool = Field(True, description="Favour words whose embeddings are like the target's.")
    temperature: float = Field(0.1, ge=0.001, description="The temperature of that likeness.")
    prior_power: float = Field(
        0, ge=0, le=10, description="With embs, the power of the frequency prior that divides."
    )
    input: Literal["keep", "mask", "dropout", "gaussian", "mixup"] = Field(
        "mixup", description="How the target is shown to the generator."
    )
    subwords: Literal["average", "first"] = Field(
        "average", description="Apply that to the target's averaged pieces, or to its first alone."
    )
    dropout: Share = Field(0.3, description="The share of dimensions that dropout zeroes.")
    noise: Share = Field(0.01, description="The standard deviation of the Gaussian noise.")
    mixup: Share = Field(0.25, description="The target's share in mix-up.")
    seed: int = Field(0, ge=0, lt=2**32, description="The seed of dropout and noise.")
    output: Literal["first", "min", "max", "mean", "linear", "exponential"] = Field(
        "mean", description="How the states of the target's pieces are pooled."
    )
    linear_end: Share = Field(0.5, description="The last piece's linear weight; the first has 1.")
    decay: Share = Field(0.9, description="Each piece's exponential weight over the one before.")
    candidates: Count = Field(20, description="How many candidates are ranked.")
    wordnet: bool = Field(False, description="Merge WordNet's synonyms into the candidates.")
    synonyms: Count = Field(10, description="The most synonyms in mix-up, and in the merge.")
    synonym_rank: Count = Field(5, description="Synonyms take the probability at this rank.")
    scores: Literal["srp", "sr", "sp", "rp", "s", "r", "p"] = Field(
        "srp", description="Which are summed: similarity, replaced-token detection, prediction."
    )
    alpha: Share = Field(0.7, description="The weight of Ss.")
    beta: Share = Field(0.3, description="The weight of (1 - Sr) + Sp.")


class PresiUnivParameters(Parameters):
    model: Source = Field(
        default=None, description="The masked model; unset, BERT, BETO or BERTimbau."
    )
    vectors: Source = Field(
        default=None, description="A fastText .bin or .vec file, or NILC's .txt."
    )
    candidates: int = Field(
        default=1000, ge=1, le=10_000, description="How many mask fillers are tried."
    )
    threshold: Share = Field(
        default=0.5, description="A word's cosine to the target must be above this."
    )
    prune: bool = Field(default=True, description="Keep only the words that get the target's tag.")


PARAMETERS: dict[str, type[Parameters]] = {
    "lexsubdis": LexSubDisParameters,
    "presiuniv": PresiUnivParameters,
}


def checked(method: str, values: object, *, typed: bool = True) -> dict[str, Any]:
    """The given values, if all are good. Untyped ones are strings, as from a command line."""
    if not isinstance(values, Mapping):
        raise RequestError("parameters must be names with values")
    if values and method not in PARAMETERS:
        raise RequestError(f"{method} has no parameters; only {' and '.join(PARAMETERS)} do")
    kind = PARAMETERS.get(method, Parameters)
    for name in values:
        if name not in kind.model_fields:
            similar = get_close_matches(str(name), kind.model_fields, n=1)
            choices = f"did you mean {similar[0]}?" if similar else None
            choices = choices or f"it has {', '.join(kind.model_fields)}"
            raise RequestError(f"{method} has no parameter {name!r:.40}; {choices}")
    given = {name: value for name, value in values.items() if value is not None}
    try:
        return kind.model_validate(given, strict=typed).model_dump(exclude_unset=True)
    except ValidationError as error:
        fault = error.errors()[0]
        reason = fault["msg"].partition(" ")[2].partition(", unable")[0]
        raise RequestError(
            f"{method}'s {fault['loc'][0]} {reason}, not {fault['input']!r:.40}"
        ) from None
