"""The HTTP interfaces. Each parses, calls and renders; none holds a rule."""
