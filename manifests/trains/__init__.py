"""The trains that this process has code for, and the limits that operators set on them."""
