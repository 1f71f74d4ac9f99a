"""`python -m grfscope`."""

from grfscope.cli import start

start()
