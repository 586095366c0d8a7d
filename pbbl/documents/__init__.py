"""PDFs and spreadsheets, in and out."""
