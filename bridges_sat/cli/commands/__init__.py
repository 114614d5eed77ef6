"""One file a command. Each holds the function `command`."""
