"""Reads a .tex document into plain data. Nothing here knows what a formula means."""

from symbounds.papers.tex.reading import read_document

__all__ = ["read_document"]
