"""The kinds of file that hold launches, one module for each. `order.py` lists them."""
