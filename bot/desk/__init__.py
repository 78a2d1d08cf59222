"""Clerks for the log, for files that come and go, for erasure and for /help."""
