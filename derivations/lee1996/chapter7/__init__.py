"""Chapter 7: learning smooth functions. Figure 7.1 and Theorem 7.3 are with Appendix B."""

from . import approximation, derivatives, discussion, smooth_functions, table

MODULES = (table, derivatives, smooth_functions, discussion, approximation)
