"""Limits on a formula. They are far above real use, and keep every later step fast."""

MAX_LENGTH = 20_000  # characters of text, or nodes of a SymPy expression
MAX_DEPTH = 100  # operations inside one another; a long sum or product counts once
MAX_DIGITS = 1_000  # of a number as typed
MAX_EXPONENT = 3_000  # the n of 1e+n and 1e-n
