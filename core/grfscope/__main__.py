"""`python -m grfscope`."""

from grfscope.cli import main

raise SystemExit(main())
