"""What a project's settings and plugins do to pytest, and what the agent switches off."""

import os
import sys

from _pytest import skipping

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

# Options that would spread, repeat, reorder or cut short the run, or wait for a person.
NEUTRAL_OPTIONS = {
    "numprocesses": 0,
    "dist": "no",
    "distload": False,
    "tx": [],
    "looponfail": False,
    "maxfail": 0,
    "usepdb": False,
    "trace": False,
    "stepwise": False,
    "stepwise_skip": False,
    "lf": False,
    "failedfirst": False,
    "newfirst": False,
    "reruns": 0,
    "randomly_seed": 0,
    "no_cov": True,
    "cov_source": [],
    "cov_fail_under": None,
    "continue_on_collection_errors": True,
}

PROGRESS_HOOKS = (
    "pytest_runtest_logstart",
    "pytest_runtest_logreport",
    "pytest_runtest_logfinish",
    "pytest_warning_recorded",
)

# Through these, a plugin may read a test's reports or change its result.
REPORT_HOOKS = (*PROGRESS_HOOKS[:3], "pytest_runtest_makereport", "pytest_exception_interact")

# Through these, a plugin may give a test an id without its function's name.
NAMING_HOOKS = (
    "pytest_pycollect_makeitem",
    "pytest_itemcollected",
    "pytest_collection_modifyitems",
)
KEEP_IDS = ("_pytest", "regraft_agent", "anyio", "_hypothesis_pytestplugin")

ENDING_HOOKS = ("pytest_sessionfinish", "pytest_terminal_summary", "pytest_unconfigure")
# pytest itself, and the plugins that NEUTRAL_OPTIONS switches off.
HARMLESS_AT_THE_END = ("_pytest", "xdist", "pytest_cov", "pytest_rerunfailures")


def neutralise(options: object) -> None:
    for name, value in NEUTRAL_OPTIONS.items():
        if hasattr(options, name):
            setattr(options, name, value)


def silence_terminal(config: "Any") -> None:
    """Its progress line and its list of warnings cost a tenth of a quick test in a fork."""
    terminal = config.pluginmanager.get_plugin("terminalreporter")
    for name in PROGRESS_HOOKS:
        implementations = getattr(getattr(config.hook, name, None), "get_hookimpls", list)
        for implementation in implementations():
            if implementation.plugin is terminal:
                implementation.function = lambda *_: None


def home(hook: "Any") -> str:
    return str(getattr(hook.function, "__module__", "")).split(".")[0]


def needs_reports(config: "Any") -> bool:
    """Whether a plugin reads the tests' reports, or runs the tests in its own way."""
    hooks = [hook for name in REPORT_HOOKS for hook in getattr(config.hook, name).get_hookimpls()]
    for hook in config.hook.pytest_runtest_protocol.get_hookimpls():
        if not (hook.hookwrapper or getattr(hook, "wrapper", False)):
            hooks.append(hook)
    is_dry = getattr(config.option, "setuponly", False)
    is_old = not hasattr(skipping, "evaluate_xfail_marks")
    return is_dry or is_old or any(home(hook) not in ("_pytest", "regraft_agent") for hook in hooks)


def has_usual_ids(config: "Any") -> bool:
    hooks = (hook for name in NAMING_HOOKS for hook in getattr(config.hook, name).get_hookimpls())
    return all(home(hook) in KEEP_IDS for hook in hooks)


def limits_warnings(config: "Any") -> bool:
    if not hasattr(config.option, "max_warnings"):
        return False
    return config.option.max_warnings is not None or config.getini("max_warnings") not in ("", None)


def end_may_fail(config: "Any") -> bool:
    """Whether the run can fail after its last test: by a hook, or by a warning that is an error."""
    hooks = (hook for name in ENDING_HOOKS for hook in getattr(config.hook, name).get_hookimpls())
    filters = list(getattr(config.option, "pythonwarnings", None) or [])
    if config.pluginmanager.hasplugin("warnings"):
        filters += config.getini("filterwarnings")
    return (
        any(home(hook) not in HARMLESS_AT_THE_END for hook in hooks)
        or any(text.strip().startswith("e") for text in [*filters, *sys.warnoptions])
        or limits_warnings(config)
    )


def id_prefix(config: "Any", root: str) -> str:
    """What a settings file above the project's root adds to the start of every id."""
    top = str(getattr(config, "rootpath", None) or config.rootdir)
    way = os.path.relpath(root, top)
    return "" if way.split("/")[0] in (".", "..") else way + "/"
