"""The bestiary at work."""
