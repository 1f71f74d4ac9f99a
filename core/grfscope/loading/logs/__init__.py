"""Find what a build log or a profiler's output says about spills."""

from grfscope.loading.logs.mentions import UNNAMED, Log, Mention
from grfscope.loading.logs.reader import is_log, read_log

__all__ = ["UNNAMED", "Log", "Mention", "is_log", "read_log"]
