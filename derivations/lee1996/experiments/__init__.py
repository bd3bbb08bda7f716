"""Experiments on the thesis. Each module here is found by itself, and only to simulate."""
