"""Who recruited whom: from link columns to a checked forest."""
