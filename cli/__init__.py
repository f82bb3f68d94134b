"""The `patience` command. Nothing here is a public Python API."""
