"""What makes one installation's answers differ from another's."""

import hashlib
from contextlib import suppress
from functools import cache
from importlib.metadata import PackageNotFoundError, version
from pathlib import Path
from zipfile import ZipFile

_PACKAGE = Path(__file__).parent.parent
_LIBRARIES = ("numpy", "onnxruntime", "regex", "tokenizers", "torch", "transformers")


@cache
def fingerprint(package: Path = _PACKAGE) -> str:
    """Goes by content, as a version number may stay the same. The code pins the models."""
    digest = hashlib.sha256()
    for path in sorted(package.rglob("*")):
        if path.suffix == ".npz":
            with ZipFile(path) as archive:  # Its checksums spare reading the packs.
                digest.update(repr([(m.filename, m.CRC) for m in archive.infolist()]).encode())
        elif path.is_file() and path.parent.name != "__pycache__":
            digest.update(path.read_bytes())
    for library in _LIBRARIES:
        with suppress(PackageNotFoundError):
            digest.update(f"{library} {version(library)}".encode())
    return digest.hexdigest()
