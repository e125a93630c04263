"""A deployment is a group of launches that work together, and one server is a group of one."""
