"""The tag that shows photos on other apps' pages."""
