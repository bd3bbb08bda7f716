"""The publications that ship with symbounds, written with `symbounds.calculus` alone."""
