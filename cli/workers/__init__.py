"""Searches shared among processes, here or on a Dask cluster."""
