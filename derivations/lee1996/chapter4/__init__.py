"""Chapter 4: lower bounds on the sample complexity."""

from . import coin_tossing, fat_shattering, nearest_points, non_convex, proper_learning, two_targets

MODULES = (
    fat_shattering,
    non_convex,
    coin_tossing,
    nearest_points,
    two_targets,
    proper_learning,
)
