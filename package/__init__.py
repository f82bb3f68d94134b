"""Deal, record, check and analyse games of patience.

The public API is in `patience.engine` and `patience.formats`.
"""

__version__: str


def __getattr__(name: str) -> str:
    """Look the version up on request, since reading a package's metadata is slow."""
    if name != "__version__":
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    from importlib.metadata import version

    return version("patience-cards")
