"""Importing a roster from a spreadsheet or XML, and exporting one."""
