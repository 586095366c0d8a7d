"""Reading past results from a spreadsheet, and matching them to a season's fixtures."""
