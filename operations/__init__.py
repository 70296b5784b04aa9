"""The bulk engine. It knows nothing about jobs: apps register their lists and kinds with it."""
