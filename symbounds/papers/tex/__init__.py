"""Reads a .tex document into plain data. Nothing here knows what a formula means."""
