"""Whether there is a GPU to use, found without the seconds that importing PyTorch takes."""

import ctypes
import platform
import runpy
import sys
from importlib.util import find_spec
from pathlib import Path


def present() -> str | None:
    """cuda or mps, where this process can see such a device."""
    if sys.platform == "darwin":
        return "mps" if platform.machine() == "arm64" else None
    try:
        driver = ctypes.CDLL("nvcuda.dll" if sys.platform == "win32" else "libcuda.so.1")
    except OSError:
        return None
    count = ctypes.c_int()
    failed = driver.cuInit(0) or driver.cuDeviceGetCount(ctypes.byref(count))
    return "cuda" if count.value and not failed else None


def obstacle() -> str | None:
    """Why this installation could not use a GPU, or None."""
    torch = find_spec("torch")
    if not (torch and torch.origin and find_spec("transformers")):
        return "lexsub is installed without its `gpu` extra"
    build = runpy.run_path(str(Path(torch.origin).with_name("version.py")))
    if sys.platform != "darwin" and not build.get("cuda"):
        return "this build of PyTorch has no CUDA; pytorch.org has one that does"
    return None
