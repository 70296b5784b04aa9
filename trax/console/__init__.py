"""The console: every page that Trax adds to the Django admin."""
