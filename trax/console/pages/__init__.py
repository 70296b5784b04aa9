"""A module for each page in the menu. `trax.admin` registers them."""
