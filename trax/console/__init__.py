"""The pages of the console that need several apps."""
