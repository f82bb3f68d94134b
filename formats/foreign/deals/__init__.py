"""Deals and solutions as the solvers of games other than FreeCell hold them."""
