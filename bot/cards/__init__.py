"""Events in, Discord messages out."""
