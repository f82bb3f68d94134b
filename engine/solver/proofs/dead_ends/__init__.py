"""Tests that prove a position lost. Each has its proof in a .py, and its code in a .pxd."""
