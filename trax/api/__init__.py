"""The HTTP doors. Each parses, calls and renders; none holds a rule."""
