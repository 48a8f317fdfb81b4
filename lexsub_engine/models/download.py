"""Fetches a model's published files into Hugging Face's cache."""

import json
from contextlib import suppress
from pathlib import Path
from typing import Any

from lexsub_engine.errors import SetupError
from lexsub_engine.models.catalog import FILES, TOKENIZER_FILE, Model
from lexsub_engine.types import Progress


def download(model: Model, report: Progress) -> Path:
    """Their folder. Files that are whole on disk are used with no attempt to connect."""
    from huggingface_hub import hf_hub_download, try_to_load_from_cache
    from tqdm import tqdm

    step = f"Downloading {model.name}"

    class Reporter(tqdm):  # type: ignore[type-arg]
        def __init__(self, **options: Any) -> None:
            super().__init__(
                total=options.get("total"), initial=options.get("initial", 0), disable=True
            )

        def update(self, n: float | None = 1) -> None:
            self.n += n or 0
            report(step, min(self.n / self.total, 1) if self.total else None)

    for name in FILES:
        path = try_to_load_from_cache(model.repo, name, revision=model.revision)
        if isinstance(path, str) and _is_whole(Path(path)):
            continue
        report(step, None)
        is_damaged = isinstance(path, str)
        try:
            _reach(model, name)
            path = hf_hub_download(
                model.repo,
                name,
                revision=model.revision,
                force_download=is_damaged,
                tqdm_class=Reporter,
            )
        # The hub raises its HTTP library's errors as well as its own, and they share no base.
        except Exception as error:
            cause = f"{path} is damaged" if is_damaged else str(error).partition("\n")[0]
            raise SetupError(
                f"could not download {model.repo} from huggingface.co: check the connection and "
                f"the free disk space, then run `lexsub setup` ({cause})"
            ) from error
    return Path(str(path)).parent.absolute()


def _reach(model: Model, name: str) -> None:
    """Fails at once where there is no network, while a download would try for half a minute."""
    from huggingface_hub import constants, errors, get_hf_file_metadata, hf_hub_url

    url = hf_hub_url(model.repo, name, revision=model.revision)
    with suppress(errors.HfHubHTTPError):  # It answered, and may do better next time.
        get_hf_file_metadata(url, timeout=constants.HF_HUB_ETAG_TIMEOUT)


def _is_whole(path: Path) -> bool:
    from lexsub_engine.models.checkpoint import map_tensors

    try:
        if path.name == TOKENIZER_FILE:
            json.loads(path.read_bytes())
        else:
            map_tensors(path)
    except ValueError:
        return False
    return True
