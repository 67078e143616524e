"""The browser table and the JSON API. They show views and pass on commands."""
