"""Reading and writing spreadsheets: CSV, TSV and XLSX."""
