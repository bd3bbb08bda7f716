"""Chapter 7: learning smooth functions. Figure 7.1 and Theorem 7.3 are with Appendix B."""

from . import discussion, smooth_functions, table

MODULES = (table, smooth_functions, discussion)
