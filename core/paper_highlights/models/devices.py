"""Chooses where a neural model runs, and at what precision. Importing this imports torch."""

import torch

from paper_highlights.errors import InvalidSetting
from paper_highlights.settings import load_settings


def choose_device(wanted: str | None = None) -> torch.device:
    """CUDA, else Apple's MPS, else the CPU, unless `wanted` or HIGHLIGHTS_DEVICE names one."""
    wanted = (wanted or load_settings().device).strip().lower()
    present = ["cpu"]
    if torch.backends.mps.is_available():
        present.insert(0, "mps")
    if torch.cuda.is_available():
        present[:0] = ["cuda", *(f"cuda:{number}" for number in range(torch.cuda.device_count()))]
    if wanted == "auto":
        return torch.device(present[0])
    if wanted not in present:
        raise InvalidSetting(
            f"The device {wanted!r} is not available here. "
            f"Set HIGHLIGHTS_DEVICE to auto or to one of: {', '.join(present)}."
        )
    return torch.device(wanted)


def has_fast_bf16(device: torch.device) -> bool:
    """Without instructions for it, bf16 is emulated and several times slower than fp32."""
    if device.type == "cuda":
        return bool(torch.cuda.is_bf16_supported(including_emulation=False))
    return device.type == "cpu" and bool(torch.cpu._is_avx512_bf16_supported())


def is_out_of_memory(error: Exception) -> bool:
    """CUDA has an error class for it; MPS only says so."""
    return isinstance(error, torch.OutOfMemoryError) or "out of memory" in str(error).lower()
