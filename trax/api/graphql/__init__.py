"""The GraphQL schema, a module for each part of it, and the view that serves it."""
