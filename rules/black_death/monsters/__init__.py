"""The bestiary at work, and mass combat."""
