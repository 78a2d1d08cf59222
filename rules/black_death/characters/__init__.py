"""Making, testing and advancing characters."""
