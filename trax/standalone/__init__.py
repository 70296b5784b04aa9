"""For running Trax on its own. A host project has its own settings and needs none of it."""
