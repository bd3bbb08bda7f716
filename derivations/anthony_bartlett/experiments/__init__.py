"""Experiments on the slides. Each module here is found by itself, and only to simulate."""
