"""The command line. It shows views and passes on commands."""
