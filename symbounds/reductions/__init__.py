"""Trusted reductions of richer statements to the scalar claims that the kernel decides."""
