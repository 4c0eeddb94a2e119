"""The games. They are pure: no storage, clock or random source."""
