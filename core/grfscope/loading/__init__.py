"""Find the kernels in files and folders."""

from grfscope.loading.bundled import default_sample, samples

__all__ = ["default_sample", "samples"]
