"""Handlers for the Actions that need more than the rules can reach: the log, files, channels."""
