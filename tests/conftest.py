import pytest
from hypothesis import HealthCheck, settings

# The same examples on every run, and no verdict that depends on the machine's load.
settings.register_profile(
    "seeded", derandomize=True, deadline=None, suppress_health_check=[HealthCheck.too_slow]
)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def samples(tmp_path_factory):
    """Lists of public objects, by their names in the reference."""
    from .samples import building_blocks, returned_objects

    blocks = {name: [block] for name, block in building_blocks().items()}
    return returned_objects(tmp_path_factory.mktemp("samples")) | blocks
