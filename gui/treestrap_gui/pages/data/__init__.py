"""The Data page: the table, its links and what is wrong with them."""
