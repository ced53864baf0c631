"""The benchmark. It is not part of the installed product: see docs/performance.md."""
