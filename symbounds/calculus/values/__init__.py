"""Bounds as numbers and as tables."""
