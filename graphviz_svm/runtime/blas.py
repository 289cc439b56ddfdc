"""The program does its linear algebra on one thread. Used as a library, it leaves that setting alone."""

import os

import threadpoolctl


def use_one_blas_thread() -> None:
    """Threads would compete with the interface, and on a busy machine wait for each other many times as long."""
    threadpoolctl.threadpool_limits(1)
    os.environ["OPENBLAS_NUM_THREADS"] = "1"  # for SciPy's own BLAS, which is loaded later
