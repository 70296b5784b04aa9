"""The HTTP interfaces. They parse requests and render responses, and hold no business rules."""
