"""The chaos benchmark. `__main__` runs it, `faults` lists what goes wrong, and `checks` judges."""
