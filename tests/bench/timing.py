"""Shared by the native benchmarks and, as source, by those that run in the worker."""

import gc
import statistics
import time


def seconds(action):
    gc.collect()
    start = time.perf_counter()
    action()
    return time.perf_counter() - start


def medians(*actions, repeats=7):
    """Each action's median time. They take turns, so that a busy moment hits all alike."""
    rounds = [[seconds(action) for action in actions] for _ in range(repeats)]
    return [statistics.median(times) for times in zip(*rounds, strict=True)]


def peak_memory(action):
    import tracemalloc  # not in the browser

    tracemalloc.start()
    action()
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    return peak
