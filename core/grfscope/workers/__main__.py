"""The entry point of a worker process. It is given its end of the pipe, and modules to import."""

import sys
from importlib import import_module

from grfscope.support.collector import collector_paused
from grfscope.workers.child import Connection, Server

with collector_paused():
    for module in sys.argv[2:]:
        import_module(module)
Server(Connection(int(sys.argv[1]))).serve()
