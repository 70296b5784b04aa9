"""All that is specific to a database, and the plumbing for locks, savepoints and paging."""
