"""A chat model as the contract reviewer's generator, and another as its critic."""
