"""A job's input: how it is checked, stored with its secrets apart, and read back."""
