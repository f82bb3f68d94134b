"""Shares the work among the searches. The rest of the program reaches them through here."""
