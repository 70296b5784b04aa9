"""Creates and updates manifests from the items that callers send."""
