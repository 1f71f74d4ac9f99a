from cli.conftest import grfscope

__all__ = ["grfscope"]
