"""Measurements of the finished product. Run each as `python -m benchmarks.NAME`."""
