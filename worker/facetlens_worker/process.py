"""Tunes the interpreter and the allocator for a long-running process with many threads."""

import ctypes
import gc
import platform
import sys
from collections.abc import Iterator
from contextlib import contextmanager

_GLIBC = ctypes.CDLL(None) if platform.libc_ver()[0] == "glibc" else None
_M_ARENA_MAX = -8
_IDLE_OBJECTS = 10_000


@contextmanager
def starting_up() -> Iterator[None]:
    """What the block loads is there for good, so the garbage collector need never walk through it."""
    # Requests and database calls give up the interpreter often, and by default wait 5 ms to get it back.
    sys.setswitchinterval(0.001)
    if _GLIBC:
        # Otherwise each thread keeps a heap as large as the largest page that it has seen.
        _GLIBC.mallopt(_M_ARENA_MAX, 2)
    gc.disable()
    yield
    gc.freeze()
    # A page's tree is many objects that all die together, so collecting while it is built finds nothing.
    gc.set_threshold(50_000, 2)
    gc.enable()


def release_memory() -> None:
    new_objects, *collections = gc.get_count()
    if new_objects > _IDLE_OBJECTS or any(collections):
        gc.collect()
    if _GLIBC:
        _GLIBC.malloc_trim(0)
