"""Makes plain `pytest checks` run the claims beside the self-tests."""

import pytest


def pytest_configure(config: pytest.Config) -> None:
    config.pluginmanager.import_plugin("checks.harness.plugin")
