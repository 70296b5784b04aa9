"""What the pages are built from: lists, forms, tables and the menu."""
