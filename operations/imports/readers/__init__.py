"""Reads the files that users import: CSV, TSV, XLSX and JSON Lines."""
