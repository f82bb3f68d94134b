"""What commands take: flags, and the records that they name."""
