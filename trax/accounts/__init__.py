"""Users and groups when Trax runs on its own. A host project keeps its own pages and commands."""
