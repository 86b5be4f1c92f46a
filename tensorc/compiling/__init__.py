"""From what a user gives to an executable: through the cache where it can, and with progress on a terminal."""
