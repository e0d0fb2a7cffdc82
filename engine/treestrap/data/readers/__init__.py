"""Turn each format of file into a table. `treestrap.data.read` picks among them."""
