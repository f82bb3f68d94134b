"""Records that could be read, but not as their authors meant: their refusal and migration."""
