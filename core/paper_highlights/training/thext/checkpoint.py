"""Saves a training's whole state in one file, which is replaced in one step."""

import json
from dataclasses import asdict, dataclass, field
from pathlib import Path

import torch
from safetensors import safe_open
from safetensors.torch import load_file, save_file

_FILE = "state.safetensors"


@dataclass(slots=True)
class Standing:
    """How far the run is, and its validation score each time that was taken."""

    step: int = 0
    seconds: float = 0.0
    scores: list[float] = field(default_factory=list)


def trained_weights(network: torch.nn.Module) -> dict[str, torch.Tensor]:
    return {
        name: each.detach().cpu().clone() for name, each in network.named_parameters() if each.requires_grad
    }


class Checkpoint:
    def __init__(self, folder: Path, network: torch.nn.Module, optimizer: torch.optim.Optimizer) -> None:
        self._path, self._network, self._optimizer = folder / _FILE, network, optimizer
        self.standing = Standing()
        self.best: dict[str, torch.Tensor] = {}
        if self._path.exists():
            self._load()

    def save(self) -> None:
        tensors = {f"now/{name}": each for name, each in trained_weights(self._network).items()}
        tensors |= {f"best/{name}": each for name, each in self.best.items()}
        for number, state in self._optimizer.state_dict()["state"].items():
            tensors |= {f"optimizer/{number}/{name}": each.cpu() for name, each in state.items()}
        draft = self._path.with_suffix(".tmp")
        save_file(tensors, draft, metadata={"standing": json.dumps(asdict(self.standing))})
        draft.replace(self._path)

    def _load(self) -> None:
        with safe_open(self._path, "pt") as file:
            self.standing = Standing(**json.loads(file.metadata()["standing"]))
        parts: dict[str, dict[str, torch.Tensor]] = {"now": {}, "best": {}, "optimizer": {}}
        for key, tensor in load_file(self._path).items():
            part, name = key.split("/", 1)
            parts[part][name] = tensor.clone()
        self._network.load_state_dict(parts["now"], strict=False)
        self.best = parts["best"]
        states: dict[int, dict[str, torch.Tensor]] = {}
        for key, tensor in parts["optimizer"].items():
            number, name = key.split("/")
            states.setdefault(int(number), {})[name] = tensor
        self._optimizer.load_state_dict(self._optimizer.state_dict() | {"state": states})
