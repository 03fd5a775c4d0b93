"""The runner, Markdown templates and figures."""
