"""What any site needs: refusals, form fields, view helpers and Markdown."""
