"""The compiled searches, which all have the interface of `searcher.pxd`, and the shortening."""
