from hypothesis import HealthCheck, settings

# The same examples on every run, and no verdict that depends on the machine's load.
settings.register_profile(
    "seeded", derandomize=True, deadline=None, suppress_health_check=[HealthCheck.too_slow]
)
settings.load_profile("seeded")
