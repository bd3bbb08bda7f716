"""The steps of a derivation. They record obligations and decide nothing."""
