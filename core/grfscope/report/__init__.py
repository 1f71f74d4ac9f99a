"""Reports on kernels, as text and as JSON."""

from grfscope.report.values import find_value
from grfscope.report.wording import headline

__all__ = ["find_value", "headline"]
