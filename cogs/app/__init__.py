"""The process: starting and stopping, the client, logs and background chores."""
