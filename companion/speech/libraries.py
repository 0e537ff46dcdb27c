"""Says why a library with compiled parts would not load."""

import ctypes
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from importlib.util import find_spec

from companion.common.errors import Lacking

_RUNTIME_INSTALLER = "https://aka.ms/vs/17/release/vc_redist.x64.exe"
_RUNTIME_FILES = ("msvcp140.dll", "msvcp140_1.dll")
# Windows' codes for a DLL that is missing, that lacks a function, and that failed to start.
_DLL_ERRORS = (126, 127, 1114)


def require(feature: str, *packages: str) -> None:
    """Check that the packages are installed, without the time that it takes to import them."""
    for package in packages:
        if not find_spec(package):
            raise _not_installed(feature, package)


@contextmanager
def importing(feature: str) -> Iterator[None]:
    """Turn a failure to import into advice. `feature` opens its sentence."""
    try:
        yield
    except ModuleNotFoundError as error:
        raise _not_installed(feature, str(error.name)) from error
    except ImportError as error:
        raise _not_loaded(feature) from error
    except OSError as error:  # PyTorch loads its DLLs by itself.
        if getattr(error, "winerror", None) not in _DLL_ERRORS:
            raise
        raise _not_loaded(feature) from error


def _not_installed(feature: str, package: str) -> Lacking:
    return Lacking(
        f"{feature} needs {package}, which is not installed."
        " Some computers can't have it. On any other, install the companion again."
    )


def _not_loaded(feature: str) -> Lacking:
    if sys.platform != "win32":
        return Lacking(f"{feature} needs a library that won't load. Install the companion again.")
    install = f"Install {_RUNTIME_INSTALLER} and start again."
    try:
        for name in _RUNTIME_FILES:
            ctypes.CDLL(name)
    except OSError:
        return Lacking(f"{feature} needs Microsoft's Visual C++ runtime. {install}")
    return Lacking(
        f"{feature} needs a library that won't load. The Visual C++ runtime may be too old."
        f" {install} If that fails, install the companion again."
    )
