"""The entry point of a worker process. Its argument is its end of the pipe."""

import sys

from grfscope.workers.child import Connection, Server

Server(Connection(int(sys.argv[1]))).serve()
