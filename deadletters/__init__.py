"""Jobs that used up their retries, and what an operator can do about them."""
