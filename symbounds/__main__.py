"""Runs the command line as `python -m symbounds`."""

from symbounds.cli import main

main(prog_name="symbounds")
