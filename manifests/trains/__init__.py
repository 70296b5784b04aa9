"""The trains that this process has code for, their inputs, and the limits set on them."""
