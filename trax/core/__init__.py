"""What every app builds on. It has no model, and imports none of the apps."""
