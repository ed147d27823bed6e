"""Periods, money, percentages, counts and multiples of fees: reading them and comparing them."""
