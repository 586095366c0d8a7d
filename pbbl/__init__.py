"""PBBL League: a site for running a tabletop Blood Bowl league."""
