"""The benchmark. docs/performance.md holds its method and its figures."""
