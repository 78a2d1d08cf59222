"""Sin, mutation and the new moon."""
