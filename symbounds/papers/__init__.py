"""Reads a paper in LaTeX and checks its steps in their context."""
