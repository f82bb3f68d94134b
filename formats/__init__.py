"""Read and write records."""
