"""Keep the process small."""

import ctypes
import gc
import platform

_M_ARENA_MAX = -8  # from glibc's malloc.h


def share_one_heap() -> None:
    """glibc would give each thread its own, though Python runs one at a time. Call it first."""
    if platform.libc_ver()[0] == "glibc":
        ctypes.CDLL(None).mallopt(_M_ARENA_MAX, 1)


def tune_garbage_collection() -> None:
    # What has been loaded so far lives for ever, and most of a click's objects die with it.
    gc.collect()
    gc.freeze()
    # discord.py leaves cycles behind each click, which would pile up in the older generations.
    gc.set_threshold(5_000, 1, 1)
