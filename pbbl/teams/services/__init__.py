"""The services that change a team or its players."""
