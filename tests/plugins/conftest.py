import pytest

from tests.support.plugins import installed_example


@pytest.fixture(scope="session")
def example():
    return installed_example()
