"""The checks of the pages' JavaScript, which `make lint` runs."""
