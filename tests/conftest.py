import os
import sys
import tempfile

import pytest
from hypothesis import settings

os.environ |= {
    "GRADIO_ANALYTICS_ENABLED": "False",
    "HF_HUB_DISABLE_TELEMETRY": "1",
    "PRIME_RUNS_MODE": "disabled",
    "MLFLOW_DISABLE_TELEMETRY": "true",
}
_datasets_cache = tempfile.TemporaryDirectory()
os.environ["HF_DATASETS_CACHE"] = _datasets_cache.name
settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=60)
settings.load_profile("seeded")

_sockets_allowed = True


def _guard_sockets(event, args):
    if event in ("socket.bind", "socket.connect") and not _sockets_allowed:
        raise RuntimeError(f"{event}{args[1:]} in a quick test; move the test to tests/system")


sys.addaudithook(_guard_sockets)


@pytest.fixture(autouse=True)
def _no_sockets_in_quick_tests(request):
    global _sockets_allowed
    _sockets_allowed = bool(request.node.get_closest_marker("system"))
    yield
    _sockets_allowed = True


def pytest_itemcollected(item):
    if "system" in item.path.parent.parts[-1:]:
        item.add_marker("system")


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    report = yield
    if report.skipped and os.environ.get("CI"):
        report.outcome, report.longrepr = "failed", f"skipped in CI: {report.longrepr}"
    return report
