"""Options and printing for commands.

`paraph --help` imports every command, so a command imports anything slow only when it runs.
"""
