"""The exit statuses of the process itself. `main` needs them before anything else is loaded."""

OUR_FAULT = 70
INTERRUPTED = 130
PIPE_CLOSED = 141
