"""NLTK's Punkt module, without the rest of NLTK.

`import nltk.tokenize.punkt` first runs `nltk/__init__.py`, which loads every corpus reader, SciPy and
scikit-learn: over a second and 100 MB for each cold command. Punkt needs only a few small modules, so
they are loaded as private copies. `sys.modules` is never touched, so `import nltk` elsewhere, on any
thread, gets the whole library.
"""

import builtins
from collections.abc import Sequence
from importlib import import_module
from importlib.machinery import PathFinder
from importlib.util import find_spec, module_from_spec
from types import ModuleType
from typing import Any

_PUNKT = "nltk.tokenize.punkt"


def load_punkt() -> ModuleType:
    try:
        return _PrivateNltk().module(_PUNKT)
    except (ImportError, AttributeError):
        # A release whose Punkt needs what the packages' own `__init__` files set up.
        return import_module(_PUNKT)


class _PrivateNltk:
    def __init__(self) -> None:
        self._modules: dict[str, ModuleType] = {}

    def module(self, name: str) -> ModuleType:
        if name not in self._modules:
            parent = name.rpartition(".")[0]
            spec = PathFinder.find_spec(name, self.module(parent).__path__) if parent else find_spec(name)
            if spec is None or spec.loader is None:
                raise ImportError(name)
            module = self._modules[name] = module_from_spec(spec)
            if spec.submodule_search_locations is None:
                vars(module)["__builtins__"] = vars(builtins) | {"__import__": self._import}
                spec.loader.exec_module(module)
        return self._modules[name]

    def _import(
        self, name: str, scope: Any = None, local: Any = None, wanted: Sequence[str] = (), level: int = 0
    ) -> ModuleType:
        if name.partition(".")[0] != "nltk" or not wanted:
            return __import__(name, scope, local, wanted, level)
        module = self.module(name)
        for member in wanted:
            if not hasattr(module, member):
                setattr(module, member, self.module(f"{name}.{member}"))
        return module
