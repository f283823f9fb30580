"""One module for each command. Each has `run(arguments) -> exit status`."""
