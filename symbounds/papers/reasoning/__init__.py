"""Reduces a step and its hypotheses to claims about real numbers, for the kernel to decide."""
