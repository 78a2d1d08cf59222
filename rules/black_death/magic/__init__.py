"""Prayer and Invocation."""
