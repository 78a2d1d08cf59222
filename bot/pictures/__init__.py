"""Pictures for cards. Drawing blocks, so call it in a worker thread."""
