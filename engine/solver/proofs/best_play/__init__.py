"""What the searches for the shortest win and for the most cards home leave out, and why they may.

A pruning that keeps some win need not keep the best line. So each aim lists the prunings that are
proved again for it, and any other is off.
"""
